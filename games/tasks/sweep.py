"""The one task that beat sends."""

from celery import shared_task

from games.services import sweep as service


@shared_task
def sweep() -> None:
    service.sweep()
