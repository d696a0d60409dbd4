"""The worker's threads for jobs that wait on another server, so that clocks and sweeps never wait for one.

Each channel has a lane with threads of its own. A dead mail server can fill the mail lane, but it cannot
delay a webhook, nor the reverse. Waiting jobs are kept only in memory: if the process ends, the sweep finds
their rows again.
"""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

Id = TypeVar("Id", bound=Hashable)


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int


WEBHOOK_THREADS = 16
# Few, because mail providers limit how many connections a sender may have open.
MAIL = Lane("mail", settings.KINGPOST_CHORE_THREADS)
WEBHOOKS = Lane("webhooks", WEBHOOK_THREADS)
PUSH = Lane("push", 16)


@dataclass(frozen=True)
class _Job:
    lane: Lane
    work: Callable[[Any], None]
    row_id: Hashable


class _Pool:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.executors: dict[Lane, ThreadPoolExecutor] = {}
        self.waiting: set[_Job] = set()
        self.running: set[_Job] = set()
        self.stopped = False

    def submit(self, job: _Job) -> None:
        with self.lock:
            if job not in self.waiting:
                self.waiting.add(job)
                if job not in self.running:
                    self._queue(job)

    def stop(self) -> None:
        with self.lock:
            self.stopped = True
        for executor in self.executors.values():
            executor.shutdown()

    def _queue(self, job: _Job) -> None:
        """The caller holds the lock."""
        if self.stopped:
            return
        if job.lane not in self.executors:
            self.executors[job.lane] = ThreadPoolExecutor(job.lane.threads, job.lane.name)
        self.executors[job.lane].submit(self._run, job)

    def _run(self, job: _Job) -> None:
        with self.lock:
            if self.stopped:
                return
            self.waiting.remove(job)
            self.running.add(job)
        try:
            try:
                job.work(job.row_id)
            finally:
                release_connection()
        except Exception:
            logger.exception("The %s job for %s failed.", job.lane.name, job.row_id)
        with self.lock:
            self.running.remove(job)
            if job in self.waiting:
                self._queue(job)


_pool: _Pool | None = None


@contextmanager
def running() -> Iterator[None]:
    """Give jobs their own threads during the block. At its end, finish those begun and drop the rest."""
    global _pool
    _pool = pool = _Pool()
    try:
        yield
    finally:
        pool.stop()
        _pool = None


def submit(lane: Lane, work: Callable[[Id], None], row_id: Id) -> None:
    """Run `work(row_id)` on one of the lane's threads. Outside a worker, run it here and now.

    The same job is never queued twice, and never runs on two threads at once. If it is submitted while it
    runs, it runs once more afterwards, since there may be new rows for it.
    """
    if pool := _pool:
        pool.submit(_Job(lane, work, row_id))
    else:
        work(row_id)


def has_waiting(lane: Lane) -> bool:
    if (pool := _pool) is None:
        return False
    with pool.lock:
        return any(job.lane == lane for job in pool.waiting)


def release_connection() -> None:
    """Call this before waiting on another server: there are more threads here than database connections."""
    # SQLite has no limit on connections, and takes longer to open one than to send a mail.
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
