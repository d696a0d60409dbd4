"""How log entries are written, and what is kept out of them."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from rules_engine.phrases import printable

# Only a URL's scheme and host are logged. A password may come before the host, and a secret key after it.
_URL = re.compile(r"(\w+://)(?:[^\s/]*@)?([^\s/?#]*)\S*")


class RoutesForPaths(logging.Filter):
    """Log a request by its route, as `reset/<key>/`: its path may hold a key or an invitation code."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            # Django escapes what it logs.
            path = request.path.encode("unicode_escape").decode("ascii")
            record.args = tuple(route if arg in (path, request.path) else arg for arg in record.args)
        if record.exc_info and isinstance(record.exc_info[1], SuspiciousOperation):
            record.exc_info = None
        return True


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Escape control characters, so that users' text cannot forge a log line or control a terminal.
        message = printable(_message(record))
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        return f"{line}\n{_traceback(record)}".rstrip()


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
            "status": getattr(record, "status_code", None),
            "traceback": _traceback(record),
        }
        return json.dumps({name: value for name, value in entry.items() if value})


def _message(record: logging.LogRecord) -> str:
    error = record.exc_info and record.exc_info[1]
    if error and isinstance(record.args, dict) and "exc" in record.args:
        # Celery quotes a failed task's error in its message.
        return _without_keys(str(record.msg) % (record.args | {"exc": type(error).__name__}))
    return _without_keys(record.getMessage())


def _traceback(record: logging.LogRecord) -> str:
    """The frames and type of each exception in the chain. Messages are left out: they could reveal a card or
    a row.

    `_named` makes a few exceptions to that.
    """
    chain: list[BaseException] = []
    error = record.exc_info[1] if record.exc_info else None
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\n".join(
        "".join(["Traceback (most recent call last):\n", *traceback.format_tb(error.__traceback__)])
        + _named(error)
        for error in reversed(chain)
    )


def _named(error: BaseException) -> str:
    name = type(error).__name__
    # These errors describe the system rather than users' data, and the operator needs their messages.
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    if isinstance(error, OperationalError | InterfaceError | ImportError):
        return _without_keys(f"{name}: {error}".splitlines()[0])
    return name


def _without_keys(text: str) -> str:
    return _URL.sub(r"\1\2", text)
