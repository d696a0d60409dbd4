"""Telling open streams, in any process, that something they watch may have changed.

A message names topics and carries no data. A lost one only causes a delay: see `games.streams.polling`.
"""

import errno
import logging
import os
import queue
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

logger = logging.getLogger(__name__)

REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
# On a busy site, the topics announced within this time are published as one message.
BATCH_SECONDS = 0.05
PIPE_SUFFIX = ".pipe"


def announce(*topics: str) -> None:
    """Called after a commit, with `table:ID` and `user:ID` topics. It never raises and never waits."""
    line = " ".join(topics) + "\n"
    try:
        if settings.REDIS_URL:
            _outbox(settings.REDIS_URL).put_nowait(line)
        else:
            _write_to_pipes(line.encode())
    except Exception as error:
        logger.debug("A wake-up was dropped (%s).", type(error).__name__)


def channel(redis_url: str) -> str:
    """The channel's name.

    It includes the database number, since all of a Redis's databases share channels.
    """
    return f"kingpost:wakeups:{urlsplit(redis_url).path.strip('/') or 0}"


def pipe_folder() -> Path:
    """Without Redis, each web process that has streams reads a named pipe in here."""
    return Path(settings.KINGPOST_DATA_DIR, "wakeups")


def _write_to_pipes(line: bytes) -> None:
    with suppress(FileNotFoundError), os.scandir(pipe_folder()) as entries:
        for entry in entries:
            if entry.name.endswith(PIPE_SUFFIX):
                with suppress(OSError):
                    _write(entry.path, line)


def _write(pipe: str, line: bytes) -> None:
    try:
        descriptor = os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
    except OSError as error:
        if error.errno == errno.ENXIO:
            # Its reader was killed.
            Path(pipe).unlink()
        raise
    try:
        os.write(descriptor, line)
    finally:
        os.close(descriptor)


@cache
def _outbox(redis_url: str) -> queue.Queue[str]:
    """A thread does the publishing, so that a frozen Redis holds up no move."""
    outbox: queue.Queue[str] = queue.Queue(maxsize=1000)
    threading.Thread(target=_publish, args=(redis_url, outbox), name="wakeups", daemon=True).start()
    return outbox


def _publish(redis_url: str, outbox: queue.Queue[str]) -> None:
    import redis  # Late, so that a site without Redis never loads it.

    client = redis.Redis.from_url(redis_url, **REDIS_TIMEOUTS)
    while True:
        lines = [outbox.get()]
        lines += [outbox.get() for _ in range(outbox.qsize())]
        with suppress(redis.RedisError, OSError):
            client.publish(channel(redis_url), "".join(lines))
        time.sleep(BATCH_SECONDS)
