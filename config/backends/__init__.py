"""Kingpost's own database, cache, mail and queue backends."""
