"""The database: SQLite in the data folder, or whatever DATABASE_URL names."""

from typing import Any

import environ

from config import environment
from config.environment import StartError
from config.settings.kingpost import KINGPOST_CHORE_THREADS, KINGPOST_DATA_DIR, KINGPOST_WEB_THREADS


def _sqlite(name: str) -> dict[str, Any]:
    return {
        "ENGINE": "config.backends.sqlite",
        "NAME": name,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores select_for_update, so each transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(named: dict[str, Any]) -> dict[str, Any]:
    # Two to spare, for work outside the request and task threads.
    size = max(KINGPOST_WEB_THREADS, KINGPOST_CHORE_THREADS) + 2
    pool = {"min_size": 1, "max_size": size, "timeout": 5, "reconnect_timeout": 2}
    return named | {
        "CONN_MAX_AGE": 0,
        "ENGINE": "config.backends.postgresql",
        "OPTIONS": {"connect_timeout": 5, **named.get("OPTIONS", {}), "pool": pool},
    }


def _database() -> dict[str, Any]:
    example = "postgres://user:password@host/kingpost"
    parts = environment.url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
    if parts is None:
        return _sqlite(str(KINGPOST_DATA_DIR / "kingpost.sqlite3"))
    named = dict(environ.Env.db_url_config(environment.text("DATABASE_URL")))
    if named.get("NAME") in (None, "", ":memory:"):
        raise StartError(f"DATABASE_URL must end with the name of a database, like {example}.")
    return _sqlite(named["NAME"]) if parts.scheme == "sqlite" else _postgresql(named)


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
