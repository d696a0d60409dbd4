"""Makes Celery's app ready wherever Django is: the server, a command, a script or a test."""

from django.apps import AppConfig

import config.celery  # noqa: F401


class SiteConfig(AppConfig):
    name = "config"
