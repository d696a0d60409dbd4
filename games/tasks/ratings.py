"""Rating finished tables."""

from datetime import datetime

from celery import shared_task

from games.services.results import ratings
from games.work import due, due_work, enqueue

TABLES_PER_SWEEP = 200


def find_due(now: datetime) -> None:
    if table_ids := list(due.RATINGS.due(now).values_list("pk", flat=True)[:TABLES_PER_SWEEP]):
        enqueue.send(rate.name, table_ids)


@shared_task
def rate(table_ids: list[str]) -> None:
    for table_id in table_ids:
        due_work.attempt(ratings.rate, table_id, "rating_due_at")
