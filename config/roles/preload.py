"""Loads what several children need before they are forked, so that they share its memory.

Nothing here may open a connection or start a thread.
"""

import sys
from importlib import import_module

import django
from django.conf import settings
from django.urls import get_resolver

# Celery imports these only as a worker starts or a task is first sent.
_CELERY_MODULES = ("celery.app.amqp", "celery.app.trace", "celery.worker.components", "celery.backends.base")


def for_workers() -> None:
    if "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        # DRF imports PostgreSQL's driver whenever it can, which takes 8 MB. None makes that import fail.
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]
    django.setup()
    for name in ("config.roles.worker", "games.tasks", *_CELERY_MODULES):
        import_module(name)
    # Imports every view and compiles every route.
    get_resolver().reverse_dict  # noqa: B018


def for_site() -> None:
    for_workers()
    import_module("config.roles.web")
