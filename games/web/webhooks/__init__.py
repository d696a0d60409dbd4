"""The settings pages for webhooks."""
