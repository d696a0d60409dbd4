"""The review of a finished game."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.domain.refusals import NotFound
from games.models.redacted import redact
from games.services.results import reviews
from games.web.table import access


@require_http_methods(["GET", "HEAD", "POST"])
@access.table_view
def review(request: HttpRequest, table_id: str) -> HttpResponse:
    user, table = access.player(request), access.perspective(request, table_id).table
    if request.method == "POST":
        reviews.ask(table, user)
        return redirect(request.path)
    context: dict[str, object] = {"table": redact(table)}
    with suppress(NotFound):
        found = reviews.find(table, user)
        progress = {
            "done": found.done,
            "total": found.total,
            "finished": found.finished,
            "failed": found.failed,
        }
        context |= {"review": progress, "findings": reviews.findings(found)}
    page = "table/review.html#progress" if access.from_script(request) else "table/review.html"
    return render(request, page, context)
