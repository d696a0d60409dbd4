"""Looking at a table: its page, what has changed, its past and its record. Nothing here writes."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.domain.refusals import NotFound
from games.perspective import Perspective
from games.store import lookup
from games.web.lobby import waiting
from games.web.table import access, board_context, display, missing, rounds

STEPS_A_PAGE = 100
STEPS_AROUND = 4


@require_safe
@access.table_view
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    seen = access.perspective(request, table_id)
    if missing.applies(seen):
        return missing.page(request, seen)
    if seen.table.started_at is None:
        return waiting.page(request, seen.table)
    return display.whole_page(request, seen)


@require_safe
@access.table_view
def changes(request: HttpRequest, table_id: str) -> HttpResponse:
    """The fresh board, or 204 if the browser already has the viewer's current `version`."""
    if "seated" in request.GET:
        # Require a login, so that a player whose session has expired does not silently become a spectator.
        access.player(request)
    try:
        seen = access.perspective(request, table_id)
    except NotFound:
        if not access.from_script(request):
            raise
        # Restoring a backup may have removed the table. Redirect to its page, which says so: a failed poll
        # would leave the old board on screen.
        return access.go_to(request, reverse("table", args=[table_id]))
    if seen.table.started_at is None or not access.from_script(request) or missing.applies(seen):
        return access.go_to(request, seen.table.get_absolute_url())
    if request.GET.get("version") == seen.version:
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
    context = {"table": seen.redacted_table, "me": seen.number, "page": page, "steps": steps}
    return render(request, "table/history.html", context)


@require_safe
@access.table_view
def position(request: HttpRequest, table_id: str) -> HttpResponse:
    """The board after one of my steps. Once the game is over, hands are open unless `hands=closed`."""
    seen = access.perspective(request, table_id)
    if seen.table.started_at is None:
        return redirect(seen.table)
    asked = request.GET.get("step", str(seen.step_count))
    if not re.fullmatch(r"[0-9]{1,9}", asked) or not 1 <= int(asked) <= seen.step_count:
        raise Http404("The history has no such step.")
    step = int(asked)
    closed = seen.seed_is_open and request.GET.get("hands") == "closed"
    if seen.table.game.match:
        # A match is stepped through one round at a time.
        seen = rounds.at_step(request, seen, step)
        numbers: Sequence[int] = [one.number for one in seen.steps]
        place = bisect_right(numbers, step) - 1
        steps = seen.steps[max(place - STEPS_AROUND, 0) : place + STEPS_AROUND + 1]
    else:
        numbers, place, first = range(1, seen.step_count + 1), step - 1, max(step - STEPS_AROUND, 1)
        steps = seen.history(after=first - 1, limit=step - first + 1 + STEPS_AROUND)
    step, strip = numbers[place], rounds.strip(request, seen)
    context = {
        "table": seen.redacted_table,
        "me": seen.number,
        "may_open_hands": seen.seed_is_open,
        "hands": "&hands=closed" if closed else "",
        "drawing": board_context.past(seen, step, open_hands=seen.seed_is_open and not closed),
        "strip": strip,
        "in_round": f"&round={strip.number}" if strip else "",
        "step": steps[min(place, STEPS_AROUND)],
        "previous": numbers[max(place - 1, 0)],
        "following": numbers[min(place + 1, len(numbers) - 1)],
        "place": place + 1,
        "count": len(numbers),
        "steps": steps,
        "last": numbers[-1],
    }
    return render(request, "table/position.html", context)


@require_safe
@access.table_view
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    # Not `access.perspective`, because a record has no nicknames.
    table = lookup.visible_table(table_id, request.user.pk, request.GET.get("invite", ""))
    seen = Perspective(table, request.user.pk)
    download = f'attachment; filename="{seen.table.slug}-{seen.table.id}.json"'
    return JsonResponse(
        seen.record(), json_dumps_params={"indent": 1}, headers={"Content-Disposition": download}
    )
