"""A hint during a game, and the review after it."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.refusals import Forbidden, NotFound, NotYourTurn, StalePrompt, WrongStatus
from games.services import hints, reviews
from games.web.table import access, display


@require_POST
@access.table_view
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    reason = ""
    try:
        hints.ask(table_id, access.player(request))
    except (Forbidden, NotYourTurn, StalePrompt, WrongStatus) as refusal:
        reason = refusal.detail
    seen = access.perspective(request, table_id)
    if access.from_script(request) and seen.table.started_at:
        return display.fragment(request, seen, reason)
    if reason:
        messages.error(request, reason)
    return access.go_to(request, seen.table.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
@access.table_view
def review(request: HttpRequest, table_id: str) -> HttpResponse:
    user, table = access.player(request), access.perspective(request, table_id).table
    if request.method == "POST":
        reviews.ask(table, user)
        return redirect(request.path)
    context: dict[str, object] = {"table": table}
    with suppress(NotFound):
        found = reviews.find(table, user)
        context |= {"review": found, "findings": reviews.findings(found)}
    page = "study/review.html#progress" if access.from_script(request) else "study/review.html"
    return render(request, page, context)
