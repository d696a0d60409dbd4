"""Settings, the server's entry point, the Celery app and the `kingpost` command."""

from config.moved import MOVED
from rules_engine import aliases

aliases.install(MOVED)
