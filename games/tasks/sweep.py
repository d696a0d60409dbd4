"""The one task that beat sends."""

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
                # One kind of work must not keep the sweep from the others.
                logger.error("The sweep of %s failed: %s", module.__name__, type(error).__name__)
