"""Plays a bot file through a site's API: `site` sends requests, `login` gets a token, `runner` plays."""
