"""Webhooks: a person's feed, posted to addresses of their choosing."""
