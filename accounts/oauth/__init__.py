"""OAuth 2 for third-party apps: allauth's provider, narrowed to the authorization code with PKCE."""
