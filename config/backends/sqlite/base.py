"""The backend's connection class, under the name that Django looks for."""

import threading

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# SQLite makes a blocked writer sleep and retry, for longer each time, so under load one thread can wait for
# seconds while others overtake it. With this lock, the next writer wakes at once.
_writing = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if not _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self.has_turn = True
        try:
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
            _writing.release()
