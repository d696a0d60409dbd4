"""The cache when there is no Redis: a separate SQLite file, with fsync turned off to make writes cheap."""

import logging
import math
import pickle
import sqlite3
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

from config.data_folder import locked

logger = logging.getLogger(__name__)

_CULL_SECONDS = 300
_SET_UP = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=OFF;
    CREATE TABLE IF NOT EXISTS cache (key TEXT PRIMARY KEY, value, expires REAL) WITHOUT ROWID;
"""


class _Kept(threading.local):
    connection: sqlite3.Connection | None = None
    cull_at = 0.0


@cache
def _kept(location: str) -> _Kept:
    """Django makes a cache object for each request, so each thread's connection is kept here."""
    return _Kept()


class SQLiteCache(BaseCache):
    """Each operation is one statement, and so atomic."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.path = Path(location)
        self.kept = _kept(location)

    def _connect(self) -> sqlite3.Connection:
        # Switching a new file to WAL ignores SQLite's busy timeout, so processes take a file lock to do it in
        # turn.
        with locked(self.path.parent, "cache"):
            connection = sqlite3.connect(self.path, timeout=5, isolation_level=None)
            connection.executescript(_SET_UP)
        return connection

    def _run(self, statement: str, **values: Any) -> list[Any] | None:
        """The statement's rows, or None if the file cannot be used: a cache never fails a request."""
        now = time.time()
        try:
            self.kept.connection = self.kept.connection or self._connect()
            if now > self.kept.cull_at:
                self.kept.cull_at = now + _CULL_SECONDS
                self.kept.connection.execute("DELETE FROM cache WHERE expires <= ?", [now])
            return self.kept.connection.execute(statement, values | {"now": now}).fetchall()
        except (sqlite3.DatabaseError, OSError) as error:
            logger.warning("The cache in %s failed: %s", self.path, error)
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                self._discard()
            return None

    def _discard(self) -> None:
        """A power cut can damage an unsynced file. The next operation starts a new one."""
        self.kept.connection = None
        for suffix in ("", "-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def _key(self, key: Any, version: int | None) -> bytes:
        return self.make_key(key, version).encode(errors="surrogatepass")

    def _expiry(self, timeout: Any) -> float:
        expires = self.get_backend_timeout(timeout)
        return math.inf if expires is None else expires

    def add(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        rows = self._run(
            "INSERT INTO cache VALUES (:key, :value, :expires) ON CONFLICT (key) "
            "DO UPDATE SET value = :value, expires = :expires WHERE expires <= :now RETURNING 1",
            key=self._key(key, version),
            value=_stored(value),
            expires=self._expiry(timeout),
        )
        return rows != []

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        rows = self._run(
            "SELECT value FROM cache WHERE key = :key AND expires > :now", key=self._key(key, version)
        )
        if not rows:
            return default
        return pickle.loads(rows[0][0]) if isinstance(rows[0][0], bytes) else rows[0][0]

    def set(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        self._run(
            "REPLACE INTO cache VALUES (:key, :value, :expires)",
            key=self._key(key, version),
            value=_stored(value),
            expires=self._expiry(timeout),
        )

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        statement = "UPDATE cache SET expires = :expires WHERE key = :key AND expires > :now RETURNING 1"
        return bool(self._run(statement, key=self._key(key, version), expires=self._expiry(timeout)))

    def delete(self, key: Any, version: int | None = None) -> bool:
        return bool(self._run("DELETE FROM cache WHERE key = :key RETURNING 1", key=self._key(key, version)))

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        rows = self._run(
            "UPDATE cache SET value = value + :delta "
            "WHERE key = :key AND expires > :now AND typeof(value) = 'integer' RETURNING value",
            key=self._key(key, version),
            delta=delta,
        )
        if rows == []:
            raise ValueError(f"Key {key!r} not found.")
        return int(rows[0][0]) if rows else delta

    def clear(self) -> None:
        self._run("DELETE FROM cache")


def _stored(value: Any) -> int | bytes:
    """Whole numbers stay numbers, so that SQLite can add to them."""
    return value if type(value) is int and value.bit_length() < 63 else pickle.dumps(value)
