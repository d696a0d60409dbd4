"""Moving ladders when their challenges end."""

from datetime import datetime

from celery import shared_task

from games.services.competitions import ladder_results
from games.work import due, enqueue

TABLES_PER_SWEEP = 200


def find_due(now: datetime) -> None:
    # One task takes them all, because results must be applied in the order that the games ended.
    if table_ids := list(due.CHALLENGES.due(now).values_list("pk", flat=True)[:TABLES_PER_SWEEP]):
        enqueue.send(settle.name, table_ids)


@shared_task
def settle(table_ids: list[str]) -> None:
    for table_id in table_ids:
        ladder_results.settle(table_id)
