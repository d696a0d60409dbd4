"""Who may sign up: anyone, the holder of a single-use link or of a pass, or nobody."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts import eligibility
from accounts.models import SignupLink, User

LINK_DAYS = 14
ALLOWANCE_DAYS = 30
_SESSION_KEY, _PASS_KEY = "signup_link", "signup_pass"
# A pass is issued by another part of the site, and admits many people. The issuer adds a function here that
# says whether a pass is good. It is called again with the new account, in the transaction that saves it.
PASS_CHECKS: list[Callable[[str, User | None], bool]] = []


def by_invitation() -> bool:
    return bool(settings.KINGPOST_SIGNUP == "invite")


def is_open(request: HttpRequest) -> bool:
    """Whether this visitor may sign up.

    A link counts only on the sign-up form, which uses it up. If it counted elsewhere, it would admit any
    number of guests.
    """
    if not by_invitation():
        return bool(settings.KINGPOST_SIGNUP == "open")
    at_form = request.resolver_match is not None and request.resolver_match.url_name == "account_signup"
    return at_form and (
        _usable(request.session.get(_SESSION_KEY, "")).exists()
        or _passes(request.session.get(_PASS_KEY), None)
    )


def remember_pass(request: HttpRequest, token: str) -> None:
    request.session[_PASS_KEY] = token


def _passes(token: str | None, user: User | None) -> bool:
    return token is not None and any(check(token, user) for check in PASS_CHECKS)


def remember_link(request: HttpRequest, code: str) -> bool:
    """Remembers a usable link for this visitor. Opening one does not spend it."""
    if usable := _usable(code).exists():
        request.session[_SESSION_KEY] = code
    return usable


def spend(request: HttpRequest, user: User) -> bool:
    """Marks the visitor's link as used. False if someone else used it first."""
    if _passes(request.session.pop(_PASS_KEY, None), user):
        return True
    return _usable(request.session.pop(_SESSION_KEY, "")).update(used_at=timezone.now(), used_by=user) == 1


def counted_links(member: User) -> QuerySet[SignupLink]:
    """Those that count against the allowance: still open, or used lately."""
    now = timezone.now()
    used_lately = Q(used_at__gt=now - timedelta(days=ALLOWANCE_DAYS))
    return member.signup_links.filter(used_lately | Q(used_at=None, expires_at__gt=now)).order_by("-pk")


def make_link(member: User) -> SignupLink:
    with eligibility.locked_if_eligible(member):
        if counted_links(member).count() >= settings.KINGPOST_SIGNUP_LINKS:
            raise eligibility.Refused("You have no links left. Withdraw an unused one, or ask the operator.")
        return new_link(member, LINK_DAYS)


def new_link(maker: User | None, days: int) -> SignupLink:
    return SignupLink.objects.create(maker=maker, expires_at=timezone.now() + timedelta(days=days))


def _usable(code: str) -> QuerySet[SignupLink]:
    if not re.fullmatch(r"[0-9a-f]{32}", code):
        return SignupLink.objects.none()
    links = SignupLink.objects.filter(code=code, used_at=None, expires_at__gt=timezone.now())
    # No join: on PostgreSQL, an update through one would not check `used_at` again after waiting for a lock.
    return links.exclude(maker__in=User.objects.filter(is_active=False))
