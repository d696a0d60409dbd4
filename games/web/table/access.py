"""Who gets in to a table's pages, and what those who do not are told."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.domain.refusals import InvitationTooLate, NotFound, Refusal
from games.perspective import Perspective
from games.store import lookup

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
        except InvitationTooLate as refusal:
            return render(request, "lobby/too_late.html", {"reason": refusal.detail}, status=410)
        except NotFound as refusal:
            if request.user.is_authenticated:
                raise Http404(refusal.detail) from None
            return _to_login(request)
        except Refusal as refusal:
            context = {"reason": refusal.detail, "table_id": table_id}
            return render(request, "table/refused.html", context, status=refusal.status)

    return cache_control(private=True, no_store=True)(answer)


def perspective(request: HttpRequest, table_id: str) -> Perspective:
    table = lookup.visible_table(table_id, request.user.pk, request.GET.get("invite", ""))
    return Perspective(table, request.user.pk)


def player(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise LoginNeeded
    return request.user


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Sends the whole window there. htmx would follow a plain redirect and put that page in the board."""
    return HttpResponseClientRedirect(url) if from_script(request) else HttpResponseRedirect(url)


def _to_login(request: HttpRequest) -> HttpResponse:
    is_page = request.method != "POST" and not from_script(request)
    # Any other address is one step below the table's, and no place to come back to.
    back = request.get_full_path() if is_page else request.path.rstrip("/").rpartition("/")[0] + "/"
    return go_to(request, redirect_to_login(back)["Location"])
