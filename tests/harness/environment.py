"""Where the checkout is, and keeping the developer's own Kingpost settings out of tests."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]


def is_site_variable(name):
    return name.startswith(("KINGPOST_", "CELERY_")) or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def clean_environment(**variables):
    """This process's environment for a child, with the given site variables and no others."""
    kept = {name: value for name, value in os.environ.items() if not is_site_variable(name)}
    kept.pop("DJANGO_SETTINGS_MODULE", None)
    kept.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
    return kept | {name: str(value) for name, value in variables.items()}
