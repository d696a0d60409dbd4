"""Keeps an SMTP connection open for a moment while more mail waits: opening one takes longer than a mail."""

import threading
from contextlib import suppress

from django.core.mail.backends.base import BaseEmailBackend

IDLE_SECONDS = 2.0

_lock = threading.Lock()
# Each idle connection, with the timer that will close it.
_idle: dict[BaseEmailBackend, threading.Timer] = {}


def keep(connection: BaseEmailBackend) -> None:
    timer = threading.Timer(IDLE_SECONDS, _close_if_idle, [connection])
    timer.daemon = True
    with _lock:
        _idle[connection] = timer
    timer.start()


def take() -> BaseEmailBackend | None:
    """An open connection that is now the caller's alone, if there is one."""
    with _lock:
        if not _idle:
            return None
        connection, timer = _idle.popitem()
    timer.cancel()
    return connection


def close(connection: BaseEmailBackend) -> None:
    # An error while closing does not change whether a mail was sent.
    with suppress(OSError):
        connection.close()


def _close_if_idle(connection: BaseEmailBackend) -> None:
    with _lock:
        if _idle.pop(connection, None) is None:
            return
    close(connection)
