"""Finds the logged-in user, and the person whom a URL names."""

from django.http import Http404, HttpRequest

from accounts.models import User
from games.domain.refusals import NotFound
from games.store import profiles


def me(request: HttpRequest) -> User:
    """The logged-in user, for a view behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def person_or_404(name: str) -> User:
    try:
        return profiles.person(name)
    except NotFound as refusal:
        raise Http404(refusal.detail) from None
