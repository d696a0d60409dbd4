"""Webhooks: a person's feed, sent by HTTP POST to addresses of their choosing."""
