"""The names of HTTP statuses, the same on every version of Python."""

from http import HTTPStatus

# RFC 9110 renamed these, and Python followed in 3.13.
_RENAMED = {413: "Content Too Large", 422: "Unprocessable Content"}


def title(status: int) -> str:
    return _RENAMED.get(status) or HTTPStatus(status).phrase
