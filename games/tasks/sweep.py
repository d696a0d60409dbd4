"""The only task that Celery beat schedules. It finds due rows and sends tasks for them."""

import logging

from celery import shared_task
from django.utils import timezone

from games import tasks
from games.work import heartbeat

logger = logging.getLogger(__name__)


@shared_task
def sweep() -> None:
    heartbeat.pulse()
    now = timezone.now()
    for module in tasks.MODULES:
        if find_due := getattr(module, "find_due", None):
            try:
                find_due(now)
            except Exception as error:
                # A failure in one kind of work must not stop the others.
                logger.error("The sweep of %s failed: %s", module.__name__, type(error).__name__)
