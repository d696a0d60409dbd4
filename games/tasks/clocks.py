"""A table's timed work: queued moves, warnings, timeouts and expiry."""

from datetime import datetime

from celery import shared_task

from games.services.opening import lobby
from games.services.playing import clocks
from games.work import due, due_work, enqueue, heartbeat

TABLES_PER_TASK = 50


def find_due(now: datetime) -> None:
    table_ids = due_work.claim_seats(due.CLOCKS.field, now, due_work.TASKS_A_SWEEP * TABLES_PER_TASK)
    for start in range(0, len(table_ids), TABLES_PER_TASK):
        enqueue.send(enqueue.CHECK_CLOCKS, table_ids[start : start + TABLES_PER_TASK])
    expired = due.EXPIRY.due(now).values_list("pk", flat=True)
    for table_id in expired[:TABLES_PER_TASK]:
        due_work.attempt(lobby.expire, table_id, "expires_at")


@shared_task
def check_clocks(table_ids: list[str]) -> None:
    for table_id in table_ids:
        # Record any outage first: this task may have waited through one that no sweep has seen yet.
        heartbeat.pulse_between_sweeps()
        due_work.attempt(clocks.check_clock, table_id, "clock_due_at")


@shared_task
def play_requested_moves(table_id: str) -> None:
    heartbeat.pulse_between_sweeps()
    due_work.attempt(clocks.play_requested_moves, table_id, "clock_due_at")
