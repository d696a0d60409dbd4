"""The home-screen app and Web Push: the service worker, its requests, and the settings page."""
