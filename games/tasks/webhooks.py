"""Outgoing webhooks."""

from datetime import datetime

from celery import shared_task

from games.notices.webhooks import couriers, delivering, managing
from games.services import due_work, wake


def find_due(now: datetime) -> None:
    for webhook_id in delivering.due(now).values_list("pk", flat=True)[: due_work.TASKS_A_SWEEP]:
        wake.send(managing.SERVE, webhook_id)


@shared_task
def serve(webhook_id: str) -> None:
    couriers.hand_over(webhook_id)
