"""`kingpost worker --queue NAME`: a Celery worker for one queue."""

import logging
import os
import signal
import threading
from argparse import Namespace
from importlib import import_module
from typing import Any

import django
from celery import signals
from celery.concurrency import thread
from celery.worker import consumer, state
from django.conf import settings
from django.db import close_old_connections

from config.celery import app
from config.roles import beat, lifeline, migration
from games.notices.outbound import pool as outbound_pool

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 1
BOTS_NICENESS = 5


class Consumer(consumer.Consumer):
    """Retries a lost broker every second. Celery's own delay grows to 30 s, and no setting limits it."""

    def ensure_connected(self, conn: Any) -> Any:
        reported = False

        def report(error: Exception, _pause: float) -> None:
            nonlocal reported
            if not reported:
                logger.warning("The worker cannot reach the task queue, and will keep trying: %s", error)
            reported = True

        return conn.ensure_connection(
            report,
            interval_start=RECONNECT_SECONDS,
            interval_max=RECONNECT_SECONDS,
            callback=state.maybe_shutdown,
        )


class ThreadPool(thread.TaskPool):
    """Makes the worker wait for a free thread before it takes another message, as the solo pool does.

    A prefetch count would do the same, but on Redis the worker then sleeps for up to a second before it
    sees that a thread has acknowledged its message, and a burst drains at a few tasks a second.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.free_threads = threading.Semaphore(self.limit)

    def on_apply(self, *args: Any, **options: Any) -> Any:
        self.free_threads.acquire()
        result = super().on_apply(*args, **options)
        result.f.add_done_callback(lambda _: self.free_threads.release())
        return result


def run(options: Namespace) -> int:
    django.setup()
    if options.migrate:
        migration.migrate()
    import_module("games.tasks")
    if getattr(options, "beat", False):
        beat.start_thread()
    lifeline.report_ready()
    return work(options.queue)


def work(queue: str) -> int:
    """Run the queue's tasks until a signal arrives, then finish those that have started."""
    signals.task_prerun.connect(_release_connections)
    signals.task_postrun.connect(_release_connections)
    # Bots are CPU-bound, so threads would only slow each other down. Chores mostly wait on SMTP and the
    # database.
    pool, threads = ("solo", 1) if queue == "bots" else (ThreadPool, settings.KINGPOST_CHORE_THREADS)
    if queue == "bots":
        # People's requests come first when the cores are busy.
        os.nice(BOTS_NICENESS)
    worker = app.WorkController(
        queues=[queue],
        pool_cls=pool,
        consumer_cls=Consumer,
        concurrency=threads,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop_soon)
    with outbound_pool.running():
        worker.start()
    return int(worker.exitcode or 0)


def _release_connections(**_signal: Any) -> None:
    close_old_connections()


def _stop_soon(*_signal: Any) -> None:
    state.should_stop = 0  # type: ignore[assignment]  # The exit status.
