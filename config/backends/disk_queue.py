"""Celery's broker when there is no Redis: a folder for each queue and a file for each message.

Unlike kombu's own filesystem transport, it never shows a half-written message, drops a damaged one, and
lists the folder once for a whole backlog instead of once for each message. Nothing is synced to disk,
because the sweep finds any work whose message was lost.
"""

import logging
import time
import uuid
from collections import defaultdict, deque
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json

from config.data_folder import write_whole

logger = logging.getLogger(__name__)


class Channel(virtual.Channel):
    def __init__(self, connection: Any, **options: Any) -> None:
        super().__init__(connection, **options)
        self.root = Path(connection.client.transport_options["folder"])
        self.listed: defaultdict[str, deque[Path]] = defaultdict(deque)

    def _messages(self, queue: str) -> list[Path]:
        try:
            return sorted(path for path in (self.root / queue).iterdir() if path.suffix == ".json")
        except FileNotFoundError:
            return []

    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        folder = self.root / queue
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / f"{time.time_ns():020}-{uuid.uuid4().hex}.json", json.dumps(message).encode())

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        listed = self.listed[queue]
        if not listed:
            listed.extend(self._messages(queue))
        while listed:
            if message := _take(listed.popleft()):
                return message
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        return sum(_take(path) is not None for path in self._messages(queue))


def _take(path: Path) -> dict[str, Any] | None:
    try:
        content = path.read_bytes()
        # Of several workers that read a message, the one whose unlink succeeds has it.
        path.unlink()
        message = json.loads(content)
    except FileNotFoundError:
        return None
    except ValueError:
        message = None
    if isinstance(message, dict) and {"body", "properties"} <= message.keys():
        return message
    logger.warning("Dropped the damaged message %s.", path.name)
    return None


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "disk"
    polling_interval = 0.05

    def drain_events(self, connection: Any, timeout: float | None = None, **options: Any) -> None:
        # A worker notices that it should stop only between these calls.
        super().drain_events(connection, timeout=timeout and min(timeout, 0.25))
