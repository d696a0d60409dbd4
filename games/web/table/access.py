"""Who gets in to a table's pages, and what those who do not are told."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.cache import cache_control
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.domain.refusals import InvitationTooLate, NotFound, Refusal
from games.models import Table
from games.perspective import Perspective
from games.store import lookup
from games.web.common import refusals
from games.wording.nicknames import with_nicknames

TableView = Callable[[HttpRequest, str], HttpResponse]


class LoginNeeded(Exception):
    pass


def table_view(view: TableView) -> TableView:
    """Keeps the answer out of every cache, and turns a refusal into a page."""

    @wraps(view)
    def answer(request: HttpRequest, table_id: str) -> HttpResponse:
        try:
            return view(request, table_id)
        except LoginNeeded:
            return _to_login(request)
        except Refusal as refusal:
            # The table may be a private one that this visitor could see after logging in.
            hidden = isinstance(refusal, NotFound) and not isinstance(refusal, InvitationTooLate)
            if hidden and not request.user.is_authenticated:
                return _to_login(request)
            return refusals.page(request, refusal, table_id)

    return cache_control(private=True, no_store=True)(answer)


def perspective(request: HttpRequest, table_id: str, played_at: Table | None = None) -> Perspective:
    """`played_at` is the table itself, if this visitor has just moved there."""
    table = played_at or lookup.visible_table(table_id, request.user.pk, request.GET.get("invite", ""))
    return Perspective(with_nicknames(table), request.user.pk)


def player(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise LoginNeeded
    return request.user


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirects the whole page, also for htmx.

    htmx would follow a plain redirect and swap the page that it got into the board's place.
    """
    return HttpResponseClientRedirect(url) if from_script(request) else HttpResponseRedirect(url)


def _to_login(request: HttpRequest) -> HttpResponse:
    is_page = request.method != "POST" and not from_script(request)
    # A POST or an htmx request cannot be returned to after logging in, so return to the table's page. Its
    # path is this one without the last segment.
    back = request.get_full_path() if is_page else request.path.rstrip("/").rpartition("/")[0] + "/"
    return go_to(request, redirect_to_login(back)["Location"])
