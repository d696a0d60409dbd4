"""Both shared caches, and how each fails."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from config.backends.caches.redis import FailOpenRedisCache
from config.backends.caches.sqlite import SQLiteCache


@pytest.fixture(params=["sqlite", "redis"])
def open_cache(request, tmp_path):
    """Each call makes a new object for the same cache, as Django does for each request."""
    if request.param == "sqlite":
        return lambda: SQLiteCache(str(tmp_path / "cache.sqlite3"), {})
    url = request.getfixturevalue("redis_server").url
    return lambda: FailOpenRedisCache(url, {})


@pytest.mark.parametrize("value", [0, True, 2**70, b"bytes", {"times": [1.5]}])
def test_a_value_is_shared_until_it_is_deleted(open_cache, value):
    open_cache().set("key", value, None)
    assert repr(open_cache().get("key")) == repr(value)
    assert open_cache().delete("key")
    assert open_cache().get("key", "gone") == "gone"


def test_an_expired_key_counts_as_missing(open_cache):
    cache = open_cache()
    cache.set("key", 1)
    cache.touch("key", 0)
    assert cache.get("key") is None
    with pytest.raises(ValueError):
        cache.incr("key")
    assert cache.add("key", 2) and not cache.add("key", 3)
    assert cache.get("key") == 2


def test_racing_counters_lose_no_count(open_cache):
    def count(_):
        cache = open_cache()
        return cache.add("hits", 0), [cache.incr("hits") for _ in range(50)]

    with ThreadPoolExecutor(4) as pool:
        added, counts = zip(*pool.map(count, range(4)), strict=True)
    assert sum(added) == 1
    assert sorted(hit for hits in counts for hit in hits) == list(range(1, 201))


@pytest.mark.parametrize("fault", ["stop", "freeze"])
def test_counting_carries_on_without_redis(redis_server, fault):
    cache = FailOpenRedisCache(redis_server.url, {})
    cache.add("hits", 0)
    getattr(redis_server, fault)()
    assert [cache.incr("hits"), cache.incr("hits"), cache.get("hits")] == [1, 2, 2]


def test_a_damaged_cache_file_is_replaced(tmp_path):
    (tmp_path / "cache.sqlite3").write_bytes(b"not a database" * 100)
    cache = SQLiteCache(str(tmp_path / "cache.sqlite3"), {})
    assert cache.get("key") is None
    cache.set("key", 1)
    assert cache.get("key") == 1


def test_requests_share_their_connections(open_cache):
    def descriptors_after(requests):
        for cache in requests:
            cache.add("hits", 0)
            cache.incr("hits")
        return len(list(Path("/dev/fd").iterdir()))

    requests = [open_cache() for _ in range(20)]
    assert descriptors_after(requests[:1]) >= descriptors_after(requests)
