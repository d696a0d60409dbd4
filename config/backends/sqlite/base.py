"""The backend's connection class, under the name that Django looks for."""

import fcntl
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# SQLite makes a blocked writer sleep and retry, for longer each time, so under load one thread can wait for
# seconds while others overtake it. With this lock, and a file lock between processes, the next writer wakes
# at once. Only the thread that holds this one waits for the file, so the others can still time out.
_writing = threading.Lock()


@cache
def _lock_file(database: str) -> IO[bytes]:
    return Path(f"{database}.lock").open("ab")


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if not _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self.has_turn = True
        try:
            self._flock(fcntl.LOCK_EX)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        # If the commit fails, Django rolls back or closes the connection, and either releases the lock.
        super()._commit()  # type: ignore[misc]
        self._end_turn()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            self._flock(fcntl.LOCK_UN)
            _writing.release()

    def _flock(self, operation: int) -> None:
        # The file lock only shortens waits. Without it, as on a full disk, SQLite's own lock still holds.
        if not self.is_in_memory_db():
            with suppress(OSError):
                fcntl.flock(_lock_file(self.settings_dict["NAME"]), operation)
