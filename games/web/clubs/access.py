"""Who gets in to a club's pages, and how their buttons are answered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import User
from games.domain.refusals import NotFound, Refusal
from games.models.clubs import Club, Membership
from games.store import clubs


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    club: Club
    member: Membership | None

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    @property
    def organiser(self) -> bool:
        return self.member is not None and self.member.organiser

    def page(self, name: str, status: int = 200, **context: Any) -> HttpResponse:
        shared = {"club": self.club, "member": self.member, "organiser": self.organiser, "tab": name}
        return render(self.request, f"clubs/{name}.html", shared | context, status=status)

    def attempt(self, action: Callable[[], object], done: str) -> None:
        """Leaves `done`, or the refusal, as a message for the next page."""
        try:
            action()
        except Refusal as refusal:
            messages.error(self.request, refusal.detail)
        else:
            messages.success(self.request, done)


def club_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view a `Visit`. A POST needs a login, and so does a club that a stranger cannot see."""

    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, club_id: str, **parts: Any) -> HttpResponse:
        anonymous = not request.user.is_authenticated
        if anonymous and request.method == "POST":
            return redirect_to_login(request.get_full_path())
        try:
            club = clubs.find(club_id)
            member = clubs.require_visible(club, request.user.pk)
        except NotFound:
            if anonymous:
                return redirect_to_login(request.get_full_path())
            raise
        return view(Visit(request, club, member), **parts)

    return answer
