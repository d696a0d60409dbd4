"""Redis's address, and the cache that all processes share."""

import re
from typing import Any

from config import environment
from config.environment import StartError
from config.settings.kingpost import KINGPOST_DATA_DIR


def _redis_url() -> str:
    example = "redis://localhost:6379/0"
    parts = environment.url("REDIS_URL", ("redis", "rediss"), example)
    if parts and not (parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        raise StartError(f"REDIS_URL must name a host and may end with a database number, like {example}.")
    return environment.text("REDIS_URL")


REDIS_URL = _redis_url()

CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "config.backends.caches.redis.FailOpenRedisCache", "LOCATION": REDIS_URL}
    if REDIS_URL
    else {
        "BACKEND": "config.backends.caches.sqlite.SQLiteCache",
        "LOCATION": str(KINGPOST_DATA_DIR / "cache.sqlite3"),
    }
}
