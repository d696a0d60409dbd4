"""Queuing Celery tasks.

A lost task only causes a delay, since the sweep finds the same work in the database.
"""

import logging
from datetime import datetime
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

PLAY_BOTS = "games.tasks.bots.play_bots"
WAKE_BOTS = "games.tasks.bots.wake"
PING_BOTS = "games.tasks.bots.ping"
CHECK_CLOCKS = "games.tasks.clocks.check_clocks"
CHECK_DUE_CLOCKS = "games.tasks.clocks.check_due_clocks"
PLAY_REQUESTED = "games.tasks.clocks.play_requested_moves"
SEND_MAIL = "games.tasks.mail.send_mail"


def after_commit(task: str, *args: object) -> None:
    transaction.on_commit(partial(send, task, *args))


def send(task: str, *args: object, at: datetime | None = None) -> None:
    """Queues a task, and never raises.

    `at` may be only seconds ahead: a worker keeps the message unacknowledged until then, and Redis redelivers
    one that is kept too long.
    """
    try:
        current_app.send_task(task, args, eta=at)
    except Exception as error:
        # The Celery app reports an outage once, and fails fast until it ends.
        logger.debug("The queue did not take %s (%s); the sweep will.", task, type(error).__name__)
