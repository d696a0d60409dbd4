"""Middleware that keeps guests out of the account pages, and brings their tables along when they log in."""

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponseBase

from accounts import guests
from accounts.middleware import Handler
from accounts.models import User
from games.notices.push import devices
from games.services.people.guests import merge_guest
from rules_engine.phrases import counted

# Under this path a guest is treated as anonymous: they can sign up or log in, and the other pages ask them
# to.
ACCOUNT_PAGES = "/accounts/"
OPEN_TO_GUESTS = (
    "/accounts/logout/",
    "/accounts/settings/",
    "/accounts/settings/playing/",
    "/accounts/settings/blocks/",
    "/accounts/settings/notifications/",
)


def guest_gate(get_response: Handler) -> Handler:
    def gate(request: HttpRequest) -> HttpResponseBase:
        # An API request uses a token, so do not load a session for it.
        guest = None if request.path.startswith("/api/v1/") else request.user
        if not (isinstance(guest, User) and guest.is_guest):
            return get_response(request)
        guests.note_visit(request, guest)
        if request.path.startswith(ACCOUNT_PAGES) and request.path not in OPEN_TO_GUESTS:
            request.user = AnonymousUser()
            vars(request)["guest"] = guest
        response = get_response(request)
        # Checking after the view covers every way to log in: password, second factor or reset link.
        if isinstance(request.user, User) and request.user != guest:
            _bring_tables(request, guest, request.user)
        return response

    return gate


def _bring_tables(request: HttpRequest, guest: User, account: User) -> None:
    devices.hand_over(guest, account)
    moved = merge_guest(guest, account)
    if any(moved):
        messages.success(
            request, f"Your account now has the {counted(sum(moved), 'table')} you had as a guest."
        )
    if not all(moved):
        messages.warning(
            request,
            f"{counted(moved.count(False), 'seat')} stayed with {guest.username}, "
            "because your account is already at that table or cannot join it.",
        )
