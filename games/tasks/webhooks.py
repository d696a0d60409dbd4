"""Outgoing webhooks."""

from datetime import datetime

from celery import shared_task

from games.models.webhooks import Webhook
from games.notices.webhooks import delivering, managing
from games.work import due_work, enqueue


def find_due(now: datetime) -> None:
    # Building the query below costs more than a quarter of an idle sweep.
    if not Webhook.objects.exists():
        return
    for webhook_id in delivering.due(now).values_list("pk", flat=True)[: due_work.TASKS_A_SWEEP]:
        enqueue.send(managing.SERVE, webhook_id)


@shared_task
def serve(webhook_id: str) -> None:
    delivering.submit(webhook_id)
