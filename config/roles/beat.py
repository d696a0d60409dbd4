"""`kingpost beat`: sends the sweep on schedule. It needs no database and keeps no file."""

import logging.config
import os
import signal
import threading
from argparse import Namespace
from contextlib import suppress
from datetime import timedelta
from typing import Any

from celery import beat
from django.conf import settings

from config.backends.breaker import Unavailable
from config.celery import app

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    # Keep no broker connection, which could go stale. Each send takes one from the app's pool.
    producer: Any = None

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        # Work may have fallen due while the site was down, so the first run does not wait.
        for entry in self.schedule.values():
            entry.last_run_at = self.app.now() - timedelta(days=1)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        # The breaker has logged the outage, and the next sweep does this one's work.
        with suppress(Unavailable):
            self.app.send_task(entry.task, entry.args, entry.kwargs, **entry.options)


def run(_options: Namespace) -> int:
    logging.config.dictConfig(settings.LOGGING)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    beat.Service(app, scheduler_cls=Scheduler).start()
    return 0


def start_thread() -> None:
    """Runs beat inside this process, which saves the memory of another."""

    def schedule() -> None:
        try:
            beat.Service(app, scheduler_cls=Scheduler).start()
        except Exception:
            logger.exception("Beat failed.")
        # Without beat no deadline would ever fall, so end the process, and let its supervisor start it again.
        os._exit(1)

    threading.Thread(target=schedule, name="beat", daemon=True).start()
