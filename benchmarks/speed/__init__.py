"""Speed and memory, as ratios within one run, with durable commits. benchmarks/README.md has the figures.

Importing this package sets up a throwaway site, and points this process's Django at its database.
Every measure takes `--postgres`, for PostgreSQL and Redis in place of SQLite and the disk queue.
"""

import atexit
import os
import sys
import tempfile
from contextlib import ExitStack

import django

from tests.harness.environment import clean_environment
from tests.harness.servers import give_postgres, give_redis
from tests.harness.site import Site

POSTGRES = "--postgres" in sys.argv
STACK = "PostgreSQL and Redis" if POSTGRES else "SQLite"


def _site() -> Site:
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="kingpost-speed-"))
    site = Site(folder, KINGPOST_API_RATE="1000000/min", KINGPOST_MAX_TABLES=100000)
    if POSTGRES:
        give_postgres(site, cleanup, durable=True)
        give_redis(site, cleanup)
    cleanup.callback(site.stop)
    site.command("migrate")
    environment = clean_environment(**site.env, DJANGO_SETTINGS_MODULE="config.settings")
    os.environ.clear()
    os.environ.update(environment)
    django.setup()
    return site


SITE = _site()
