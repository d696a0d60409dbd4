"""A table's timed work: queued moves, warnings, timeouts and expiry."""

from datetime import datetime

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from games.services.opening import lobby
from games.services.playing import clocks
from games.work import due, due_work, enqueue, heartbeat

TABLES_PER_TASK = 50
# Few, because a move waits for that commit: at one of these tables or, on SQLite, at any.
TABLES_PER_COMMIT = 25
MOST_AT_ONCE = 16


def find_due(now: datetime) -> None:
    waiting = due.CLOCKS.due(now)[: MOST_AT_ONCE * TABLES_PER_TASK].count()
    # The next sweep starts tasks of its own.
    until = now.timestamp() + settings.KINGPOST_SWEEP_SECONDS
    for _ in range(0, waiting, TABLES_PER_TASK):
        enqueue.send(enqueue.CHECK_DUE_CLOCKS, until)
    expired = due.EXPIRY.due(now).values_list("pk", flat=True)
    for table_id in expired[:TABLES_PER_TASK]:
        due_work.attempt(lobby.expire, table_id, "expires_at")


@shared_task
def check_due_clocks(until: float) -> None:
    """Checks a batch of clocks, then queues itself again, behind other work, up to the timestamp `until`.

    It leases only what it is about to check. Leased ahead, a backlog would be due again before its turn came.
    """
    table_ids = due_work.claim_seats(due.CLOCKS.field, timezone.now(), TABLES_PER_TASK)
    check_clocks(table_ids)
    if len(table_ids) >= TABLES_PER_TASK and timezone.now().timestamp() < until:
        enqueue.send(enqueue.CHECK_DUE_CLOCKS, until)


@shared_task
def check_clocks(table_ids: list[str]) -> None:
    for start in range(0, len(table_ids), TABLES_PER_COMMIT):
        # Record any outage first: this task may have waited through one that no sweep has seen yet.
        heartbeat.pulse_between_sweeps()
        for table_id in clocks.check_together(table_ids[start : start + TABLES_PER_COMMIT]):
            due_work.attempt(clocks.check_clock, table_id, "clock_due_at")


@shared_task
def play_requested_moves(table_id: str) -> None:
    heartbeat.pulse_between_sweeps()
    due_work.attempt(clocks.play_requested_moves, table_id, "clock_due_at")
