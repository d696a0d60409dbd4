"""Plays a bot file on a site, through its API: `site` sends requests, `login` gets a token, `runner` plays."""
