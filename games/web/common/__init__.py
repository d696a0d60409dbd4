"""Presentation that several pages share."""
