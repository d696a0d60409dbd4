"""What is kept out of the logs."""

import logging

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest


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
