"""Guests: accounts with no password or address, which last as long as one browser's session."""

import re
import secrets
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import names, zones
from accounts.locks import lock_accounts
from accounts.models import GuestPass, User

KEPT_UNUSED = timedelta(days=7)
_SEEN_ON = "guest_seen_on"


class NoGuests(Exception):
    """The visitor cannot be a guest. The message tells them why."""


def sign_up_is_open(request: HttpRequest) -> bool:
    try:
        return bool(get_adapter(request).is_open_for_signup(request))
    except ImmediateHttpResponse:
        return False


def checked_name(typed: str) -> str:
    """The name that a guest asks for. People give their own, so spaces become dashes."""
    name = "-".join(names.clean(typed).split())
    names.validate_username(name)
    if User.objects.has_look_alike(name):
        others = (f"{name[: names.MAX_LENGTH - 2]}{number}" for number in range(2, 20))
        free = next((other for other in others if not User.objects.has_look_alike(other)), None)
        raise ValidationError(f"{names.TAKEN} {free} is free." if free else names.TAKEN)
    return name


def chose_name(guest: User) -> bool:
    return not re.fullmatch(r"Guest-[0-9]{6}", guest.username)


def admit(request: HttpRequest, name: str = "") -> User:
    """Makes a guest and logs them in. Whoever could not sign up cannot be a guest either.

    `name` is from `checked_name`. Without it, the guest gets a number.
    """
    if not sign_up_is_open(request):
        raise NoGuests("This site is not taking guests. Log in to play.")
    if not ratelimit.consume(request, action="guest", key="site"):
        raise NoGuests("Too many guests have come in lately. Log in or sign up to play now.")
    guest = create(request.POST.get("time_zone", ""), name)
    get_adapter(request).login(request, guest)
    return guest


def create(zone: str = "", name: str = "") -> User:
    """`zone` is the browser's guess, so one that is unknown is no error."""
    now = timezone.now()
    while True:
        guest = User(username=name or f"Guest-{secrets.randbelow(900_000) + 100_000}", is_guest=True)
        guest.set_unusable_password()
        if zone in zones.zone_names():
            guest.time_zone = zone
        try:
            with transaction.atomic():
                guest.save()
                GuestPass.objects.create(user=guest, seen_at=now, review_at=now + KEPT_UNUSED)
        except IntegrityError:
            if not User.objects.has_look_alike(guest.username):
                raise
            if name:
                raise ValidationError(names.TAKEN) from None
        else:
            return guest


def note_visit(request: HttpRequest, guest: User) -> None:
    """Records the visit, once a day. This also renews the session cookie, the guest's only way back in."""
    now = timezone.now()
    if request.session.get(_SEEN_ON) != now.toordinal():
        request.session[_SEEN_ON] = now.toordinal()
        GuestPass.objects.filter(user=guest).update(seen_at=now, review_at=now + KEPT_UNUSED)


def guest_of(request: HttpRequest) -> User | None:
    """The guest whose browser this is, on a page that treats guests as visitors."""
    return getattr(request, "guest", None)


def promote(guest: User) -> User | None:
    """Makes a guest a full account, in the caller's transaction. None if they have signed up or expired."""
    lock_accounts(guest.pk)
    user = User.objects.filter(pk=guest.pk, is_guest=True).first()
    if user:
        user.is_guest = False
        user.save(update_fields=["is_guest"])
        GuestPass.objects.filter(user=user).delete()
    return user
