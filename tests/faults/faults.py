"""The faults, and the seeded order in which they come. Each takes the rig, the ledger and its length."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from tests.faults import disk, echo
from tests.faults.clients import BOT, EAST, Client
from tests.faults.rig import ROLES
from tests.harness.programs import wait_for


def kill(role, rig, ledger, seconds):
    rig.signal(role)


@contextmanager
def _between(begin, end):
    begin()
    try:
        yield
    finally:
        end()


def _see_a_move(ledger, seconds):
    began = time.monotonic()
    time.sleep(seconds)
    wait_for(lambda: ledger.latest_move_at > began, "a move to be accepted without Redis", 90)


def stop_redis(rig, ledger, seconds):
    with _between(rig.redis.stop, rig.redis.start):
        _see_a_move(ledger, seconds)


def freeze_redis(rig, ledger, seconds):
    with _between(rig.redis.freeze, rig.redis.thaw):
        _see_a_move(ledger, seconds)


def flush_redis(rig, ledger, seconds):
    rig.redis.flush()


def restart_postgres(rig, ledger, seconds):
    """Lasts until a page has given up on the database, unless the web process is down too."""
    with _between(rig.postgres.stop, rig.postgres.start):
        Client(rig, ledger, "east").once("GET", f"/tables/{ledger.left_open[0]}/", timeout=7)


def stop_smtp(rig, ledger, seconds):
    with _between(rig.smtp.stop, rig.smtp.start):
        time.sleep(seconds)


def stop_push(rig, ledger, seconds):
    with _between(rig.push.stop, rig.push.start):
        time.sleep(seconds)


def fill_disk(rig, ledger, seconds):
    # Or SQLite would go on writing into the room that its journal already has.
    rig.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    with disk.full(rig.site):
        time.sleep(seconds)


def deliver_twice(rig, ledger, seconds):
    """Lasts until some task has been seen to run twice."""
    switch, runs = rig.site.folder / echo.SWITCH, rig.site.folder / echo.RUNS
    runs.write_text("")
    with _between(switch.touch, switch.unlink):
        time.sleep(seconds)
        wait_for(lambda: len(ids := runs.read_text().split()) > len(set(ids)), "a task to run twice", 90)


def corrupt_a_table(rig, ledger, seconds):
    """Spoils the snapshot and the log of a table, and has its bot's move and its clock fall due."""
    table_id = Client(rig, ledger, "east").open("suit-game", [EAST, BOT])
    rig.sql("UPDATE games_entry SET chance = '[\"nonsense\"]' WHERE table_id = ?", table_id)
    rig.sql("UPDATE games_table SET snapshot = '{', log_length = 99 WHERE id = ?", table_id)
    past = "'2000-01-01 00:00:00'"
    rig.sql(f"UPDATE games_seat SET clock_due_at = {past} WHERE table_id = ? AND bot = ''", table_id)
    due = f"awaited = true, move_due_at = {past}"
    rig.sql(f"UPDATE games_seat SET {due} WHERE table_id = ? AND bot <> ''", table_id)
    ledger.damaged.append(table_id)


# For each kind, what it breaks and how. Faults overlap unless they break the same thing.
KINDS = {
    **{f"{role} killed": (role, partial(kill, role)) for role in ROLES},
    "Redis stopped": ("queue", stop_redis),
    "Redis frozen": ("queue", freeze_redis),
    "Redis flushed": ("queue", flush_redis),
    "tasks delivered twice": ("queue", deliver_twice),
    "PostgreSQL restarted": ("database", restart_postgres),
    "disk full": ("database", fill_disk),
    "table corrupted": ("database", corrupt_a_table),
    "SMTP down": ("smtp", stop_smtp),
    "push service down": ("push", stop_push),
}
KILLS = [f"{role} killed" for role in ROLES]
_EVERYWHERE = ["tasks delivered twice", "SMTP down", "push service down"]
OUTAGES = {
    "sqlite-disk": [*_EVERYWHERE, "disk full", "disk full"],
    "postgres-redis": [
        *_EVERYWHERE,
        "Redis stopped",
        "Redis frozen",
        "Redis flushed",
        "PostgreSQL restarted",
    ],
}


@dataclass(frozen=True)
class Fault:
    kind: str
    pause_before: float
    seconds: float


def schedule(stack, random, rounds, gap, repeats=1):
    """Rounds of faults. The first corrupts a table, and the others have every other kind, shuffled.

    Outages come `repeats` times in a round. Pauses and lengths average `gap` seconds.
    """
    kinds = KILLS + OUTAGES[stack] * repeats
    return [[Fault("table corrupted", 0, 0)]] + [
        [
            Fault(kind, random.uniform(0, 2 * gap), random.uniform(gap / 2, 1.5 * gap))
            for kind in random.sample(kinds, len(kinds))
        ]
        for _ in range(rounds)
    ]
