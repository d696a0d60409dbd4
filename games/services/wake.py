"""Asking a worker to start now. It only saves waiting: the sweep finds the same work from its rows."""

import logging
import time
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

PLAY_BOTS = "games.tasks.bots.play_bots"
PING_BOTS = "games.tasks.bots.ping"
CHECK_CLOCKS = "games.tasks.clocks.check_clocks"
SEND_MAIL = "games.tasks.mail.send_mail"

# After a failure, leave the broker alone for a while, or every move would wait for its timeout.
REST_SECONDS = 5
_resting_until = 0.0


def after_commit(task: str, *args: object) -> None:
    transaction.on_commit(partial(send, task, *args))


def send(task: str, *args: object) -> None:
    global _resting_until
    if time.monotonic() < _resting_until:
        return
    try:
        current_app.send_task(task, args)
    except Exception as error:
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("The queue did not take %s (%s); the sweep will.", task, type(error).__name__)
