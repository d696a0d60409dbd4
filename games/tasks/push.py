"""Web Push."""

from datetime import datetime

from celery import shared_task

from games.models.push import Device
from games.notices.push import delivering, devices
from games.work import due, due_work, enqueue


def find_due(now: datetime) -> None:
    # Building the query below costs more than a quarter of an idle sweep.
    if not Device.objects.exists():
        return
    for device_id in due.PUSH.due(now).values_list("pk", flat=True)[: due_work.TASKS_A_SWEEP]:
        enqueue.send(devices.SERVE, device_id)


@shared_task
def serve(device_id: str) -> None:
    delivering.submit(device_id)
