"""Warnings and timeouts."""

from celery import shared_task

from games.services import clocks, sweep


@shared_task
def check_clocks(table_ids: list[str]) -> None:
    for table_id in table_ids:
        sweep.attempt(clocks.check_clock, table_id, "clock_due_at")
