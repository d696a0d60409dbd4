"""The page for an error that no view dealt with."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is away or full is no bug: that answers 503, as the API does."""
    away = isinstance(sys.exception(), OperationalError | InterfaceError)
    status, headers = (503, {"Retry-After": "1"}) if away else (500, {})
    return HttpResponse(render_to_string("500.html", {"status": status}), status=status, headers=headers)
