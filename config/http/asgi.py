"""Builds the ASGI app: static files, then `Front`, then Django as WSGI on a small pool of threads.

Django's own ASGI handler is not used. It doubles the CPU time of a request, and ties up a thread and a
database connection for each open stream.
"""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from servestatic import ServeStaticASGI

from config.http import lanes, static
from config.http.front import Front
from config.http.repeats import WaitForFirstAnswer
from config.http.threads import OnThreads


def application() -> Any:
    """The ASGI app. Django must be set up first."""
    static.collect()
    # Load every view now, so that the first visitor does not wait for it.
    import_module(settings.ROOT_URLCONF)
    django_site: Any = OnThreads(WSGIHandler(), settings.KINGPOST_WEB_THREADS)
    django_site = lanes.around(django_site, settings.KINGPOST_WEB_THREADS)
    django_site = WaitForFirstAnswer(django_site)
    front = Front(django_site, import_module("games.streams").route, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return ServeStaticASGI(
        front, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, immutable_file_test=static.HASHED_NAME
    )
