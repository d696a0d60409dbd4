"""Errors caused by the machine and not by a bug, such as a full disk. They are answered with 503."""

import errno

from django.db import InterfaceError, OperationalError

NO_DATABASE = "The site cannot reach its database. It is safe to send the same request again."
DISK_FULL = "The site's disk is full, so this could not be done. Try again once its operator has made room."
_POSTGRESQL_DISK_FULL = "53100"


def reason(error: BaseException | None) -> str:
    """The message for the user, or "" if the error is of another kind."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
    if not isinstance(error, OperationalError | InterfaceError):
        return ""
    # Django keeps the driver's own error as the cause.
    full = (
        getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(error.__cause__, "sqlstate", "") == _POSTGRESQL_DISK_FULL
    )
    return DISK_FULL if full else NO_DATABASE
