"""The page for an error that no view dealt with."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.domain import unavailable


def server_error(request: HttpRequest) -> HttpResponse:
    """Responds with 503, as the API does, if the database is down or the disk is full. Otherwise 500."""
    reason = unavailable.reason(sys.exception())
    status, headers = (503, {"Retry-After": "1"}) if reason else (500, {})
    page = render_to_string("500.html", {"status": status, "reason": reason})
    return HttpResponse(page, status=status, headers=headers)
