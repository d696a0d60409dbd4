"""The child's end of a socket to its supervisor.

The child uses it to report that it is ready, and exits when it closes, which means that the supervisor died.
"""

import os
import socket
import threading
from contextlib import suppress

VARIABLE = "KINGPOST_LIFELINE"

_line: socket.socket | None = None


def hold() -> None:
    """If this process has a supervisor, start a thread that exits the process when the supervisor dies."""
    global _line
    if descriptor := os.environ.pop(VARIABLE, ""):
        _line = socket.socket(fileno=int(descriptor))
        threading.Thread(target=_exit_when_cut, args=[_line], name="lifeline", daemon=True).start()


def report_ready() -> None:
    """Tell the supervisor, if any, that the settings are good and the database is migrated."""
    if _line:
        _line.send(b".")


def _exit_when_cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.recv(1)
    # Exit at once, so that the port is free for the next start. Every role is safe to kill.
    os._exit(1)
