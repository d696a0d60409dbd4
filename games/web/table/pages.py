"""Looking at a table: its page, what has changed, its history and its record. Nothing here writes."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.web.lobby import waiting
from games.web.table import access, display

STEPS_A_PAGE = 100


@require_safe
@access.table_view
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    seen = access.perspective(request, table_id)
    if seen.table.started_at is None:
        return waiting.page(request, seen.table)
    return display.whole_page(request, seen)


@require_safe
@access.table_view
def changes(request: HttpRequest, table_id: str) -> HttpResponse:
    """The fresh board, or 204 if the browser's `step` and `prompt` are still mine."""
    prompt = request.GET.get("prompt", "")
    if prompt:
        # Or a player whose login ran out would turn into a spectator unawares.
        access.player(request)
    seen = access.perspective(request, table_id)
    if seen.table.started_at is None or not access.from_script(request):
        return access.go_to(request, seen.table.get_absolute_url())
    if (request.GET.get("step"), prompt) == (str(seen.step_count), seen.prompt or ""):
        return HttpResponse(status=204)
    return display.fragment(request, seen)


@require_safe
@access.table_view
def history(request: HttpRequest, table_id: str) -> HttpResponse:
    seen = access.perspective(request, table_id)
    if seen.table.started_at is None:
        return redirect(seen.table)
    page = Paginator(range(seen.step_count), STEPS_A_PAGE).get_page(request.GET.get("page"))
    steps = seen.history(after=page.start_index() - 1, limit=STEPS_A_PAGE)
    context = {"table": seen.table, "me": seen.number, "page": page, "steps": steps}
    return render(request, "table/history.html", context)


@require_safe
@access.table_view
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    seen = access.perspective(request, table_id)
    download = f'attachment; filename="{seen.table.slug}-{seen.table.id}.json"'
    return JsonResponse(
        seen.record(), json_dumps_params={"indent": 1}, headers={"Content-Disposition": download}
    )
