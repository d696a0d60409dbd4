"""The Redis cache. While Redis is down, each process falls back to a local cache, so requests still work."""

from functools import cache
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import Redis, RedisError

from config.backends.breaker import Breaker, Unavailable

_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
# Django's own `incr` checks that the key exists and then increments it, in two commands. If the key expires
# between them it is recreated with no expiry, and a rate limit would never lift. This script is atomic. It
# returns the count as text, because Lua's numbers are floats.
_INCREMENT = """
    if redis.call("EXISTS", KEYS[1]) == 0 then return false end
    redis.call("INCRBY", KEYS[1], ARGV[1])
    return redis.call("GET", KEYS[1])
"""


@cache
def _kept(location: str) -> tuple[RedisCache, Any, Breaker]:
    """The connections and circuit breaker, shared because Django makes a cache object for each request."""
    breaker = Breaker("The Redis cache", (RedisError, OSError))
    return RedisCache(location, {"OPTIONS": _TIMEOUTS}), Redis.from_url(location, **_TIMEOUTS), breaker


class FailOpenRedisCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.shared, self.client, self.breaker = _kept(location)
        self.local = LocMemCache(location, params | {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    def _call(self, method: str, *args: Any) -> Any:
        try:
            with self.breaker.attempt():
                return getattr(self.shared, method)(*args)
        except Unavailable:
            return getattr(self.local, method)(*args)

    def add(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return bool(self._call("add", key, value, timeout, version))

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self._call("get", key, default, version)

    def set(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        self._call("set", key, value, timeout, version)

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return bool(self._call("touch", key, timeout, version))

    def delete(self, key: Any, version: int | None = None) -> bool:
        return bool(self._call("delete", key, version))

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        try:
            with self.breaker.attempt():
                count = self.client.eval(_INCREMENT, 1, self.shared.make_key(key, version), delta)
        except Unavailable:
            # The caller may have added the key to Redis just before it went away.
            self.local.add(key, 0, version=version)
            return self.local.incr(key, delta, version)
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return int(count)

    def clear(self) -> None:
        self.local.clear()
        self._call("clear")
