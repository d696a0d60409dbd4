"""Sentences that pages, mail and the API share. Each is written whole, for its reader."""
