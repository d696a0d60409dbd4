"""What a player does from a table's page: move, resign, or take the seat back."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games.refusals import Invalid, NotFound, Refusal
from games.services import play
from games.web.table import access, display

# A board ends a move with this to have the form's checked `part` inputs complete it.
UNFINISHED = "…"


@require_POST
@access.table_view
def move(request: HttpRequest, table_id: str) -> HttpResponse:
    prompt = request.POST.get("prompt", "")
    return _act(request, table_id, lambda user: play.make_move(table_id, user, _chosen(request.POST), prompt))


@require_http_methods(["GET", "HEAD", "POST"])
@access.table_view
def resign(request: HttpRequest, table_id: str) -> HttpResponse:
    if request.method == "POST":
        return _act(request, table_id, lambda user: play.resign(table_id, user))
    access.player(request)
    seen = access.perspective(request, table_id)
    if not display.is_playing(seen):
        return redirect(seen.table)
    return render(request, "table/resign.html", {"table": seen.table})


@require_POST
@access.table_view
def take_back(request: HttpRequest, table_id: str) -> HttpResponse:
    return _act(request, table_id, lambda user: play.take_seat_back(table_id, user))


def _chosen(form: QueryDict) -> str:
    text = form.get("move", "").strip()
    if text.endswith(UNFINISHED):
        text = " ".join([text.removesuffix(UNFINISHED).strip(), *form.getlist("part")])
    if not text:
        raise Invalid("move", "Choose a move first, then confirm it.")
    return text


def _act(request: HttpRequest, table_id: str, action: Callable[[User], object]) -> HttpResponse:
    """Answers with the table as it now is, and the reason if the action was refused."""
    reason = ""
    try:
        action(access.player(request))
    except NotFound:
        raise
    except Refusal as refusal:
        reason = refusal.detail
    seen = access.perspective(request, table_id)
    if access.from_script(request) and seen.table.started_at:
        return display.fragment(request, seen, reason)
    if reason:
        messages.error(request, reason)
    return access.go_to(request, seen.table.get_absolute_url())
