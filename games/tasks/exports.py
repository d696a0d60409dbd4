"""Writing large exports, and deleting old ones."""

from datetime import datetime

from celery import shared_task

from games.services.people import large_exports
from games.work import due, due_work, enqueue


def find_due(now: datetime) -> None:
    for export_id in due_work.lease(due.EXPORTS, now, due_work.TASKS_A_SWEEP):
        enqueue.send(large_exports.ADVANCE, export_id)


@shared_task
def advance(export_id: int) -> None:
    large_exports.advance(export_id)
