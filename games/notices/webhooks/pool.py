"""Threads of the worker that only deliver webhooks, so that slow targets never hold up clocks or mail."""

import logging
import queue
import threading
from functools import cache

from django.db import connection

from games.notices.webhooks import delivering

logger = logging.getLogger(__name__)

COURIERS = 16

_lock = threading.Lock()
_in_hand: set[str] = set()


def submit(webhook_id: str) -> None:
    """Returns at once. If the process ends first, the sweep finds the work again."""
    with _lock:
        if webhook_id not in _in_hand:
            _in_hand.add(webhook_id)
            _round().put(webhook_id)


@cache
def _round() -> queue.SimpleQueue[str]:
    waiting: queue.SimpleQueue[str] = queue.SimpleQueue()
    for _ in range(COURIERS):
        threading.Thread(target=_carry, args=(waiting,), name="courier", daemon=True).start()
    return waiting


def _carry(waiting: queue.SimpleQueue[str]) -> None:
    while True:
        webhook_id = waiting.get()
        try:
            try:
                delivering.serve(webhook_id)
            finally:
                connection.close()
        except Exception as error:
            logger.error("Webhook %s was not served: %s", webhook_id, type(error).__name__)
        with _lock:
            _in_hand.discard(webhook_id)
