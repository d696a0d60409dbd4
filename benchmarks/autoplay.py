"""Checks that timing does not reveal queued moves: `python -m benchmarks.autoplay [--redis]`.

On a real site, both players queue "keep rolling" at public tables, and a spectator times each table's stream.
Moves should be spread evenly between one sweep and the next. If they bunched just after a sweep, a spectator
could tell that they were queued.
"""

import sqlite3
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from tests.clients.bot_trial import add_users
from tests.games.streams.listener import Listener
from tests.harness.remote import Remote
from tests.harness.servers import give_redis
from tests.harness.site import Site

SWEEP_SECONDS = 2
SECONDS = 60
TABLES = 8
PARTS = 10
TABLE = {"game": "john-o-groats", "seats": [{"user": "north"}, {"user": "east"}], "visibility": "public"}


def watch(site: Site, table_id: str, until: float) -> list[float]:
    """When the table's stream showed a change."""
    seen = []
    with Listener(site.port, f"/tables/{table_id}/stream/") as stream, suppress(TimeoutError):
        stream.connection.sock.settimeout(20)
        stream.event()
        while time.time() < until and (block := stream.block()):
            if "event" in block:
                seen.append(time.time())
    return [at for at in seen if at < until]


def sweeps(site: Site, until: float) -> set[float]:
    found = set()
    with closing(sqlite3.connect(site.data_dir / "kingpost.sqlite3")) as database:
        while time.time() < until:
            for (at,) in database.execute("SELECT at FROM games_heartbeat WHERE name = 'sweep'").fetchall():
                found.add(datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp())
            time.sleep(0.5)
    return found


def measure(site: Site) -> None:
    site.start()
    north, east = (Remote(site, token) for token in add_users(site, "north", "east"))
    table_ids = [north.post("tables/", TABLE)["id"] for _ in range(TABLES)]
    for table_id in table_ids:
        east.post(f"tables/{table_id}/join/")
        for player in (north, east):
            player.call("PUT", f"tables/{table_id}/queue/", {"moves": ["roll"]}).raise_for_status()
    until = time.time() + SECONDS
    with ThreadPoolExecutor(TABLES) as threads:
        watchers = [threads.submit(watch, site, table_id, until) for table_id in table_ids]
        ticks = sweeps(site, until)
    moves = [at for watcher in watchers for at in watcher.result() if at > min(ticks)]
    after = [at - max(tick for tick in ticks if tick < at) for at in moves]
    parts = Counter(min(int(seconds / SWEEP_SECONDS * PARTS), PARTS - 1) for seconds in after)
    print(f"{len(moves)} moves, by tenths of the time between sweeps: {[parts[n] for n in range(PARTS)]}")


def main() -> None:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        site = Site(folder, KINGPOST_SWEEP_SECONDS=SWEEP_SECONDS, KINGPOST_AUTOPLAY_DELAY=15)
        if "--redis" in sys.argv:
            give_redis(site, stack)
        stack.callback(site.stop)
        measure(site)


if __name__ == "__main__":
    main()
