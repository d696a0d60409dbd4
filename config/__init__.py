"""Settings, the server's entry point, the Celery app and the `kingpost` command."""
