"""Shows every time on a page in the visitor's own zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from accounts.models import User

Handler = Callable[[HttpRequest], HttpResponseBase]


def time_zone(get_response: Handler) -> Handler:
    def in_own_zone(request: HttpRequest) -> HttpResponseBase:
        # A token's request has no session to look up, and is answered in UTC.
        if request.headers.get("Authorization", "").lower().startswith("bearer "):
            return get_response(request)
        user = request.user
        with timezone.override(user.zone if isinstance(user, User) else None):
            return get_response(request)

    return in_own_zone
