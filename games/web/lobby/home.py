"""The front page for visitors, and "my tables" for those who are logged in."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import lookup
from games.models import Seat, Table
from games.services.lobby import UNFINISHED
from games.web.lobby import catalogue
from games.web.lobby.rows import Row, paged, rows

RECENTLY_FINISHED = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None:
        return render(request, "lobby/front.html", {"shelf": catalogue.shelf()})
    unfinished = Table.objects.filter(seats__user=user_id, status__in=UNFINISHED).order_by(
        "-created_at", "id"
    )
    recent = _finished(user_id)[:RECENTLY_FINISHED]
    # A game that ends between the two queries is in both.
    table_ids = dict.fromkeys(
        [*unfinished.values_list("id", flat=True), *recent.values_list("id", flat=True)]
    )
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in rows(list(table_ids), user_id):
        groups[_group(row)].append(row)
    groups["my_turn"].sort(
        key=lambda row: ((row.seat and row.seat.deadline) or lookup.NO_DEADLINE, row.table.id)
    )
    context = {**groups, "has_tables": bool(table_ids), "shelf": catalogue.shelf()}
    return render(request, "lobby/home.html", context)


@require_safe
@never_cache
@login_required
def finished(request: HttpRequest) -> HttpResponse:
    page = paged(_finished(request.user.pk), request.GET.get("page"), request.user.pk)
    return render(request, "lobby/finished.html", {"page": page})


def _finished(user_id: int | None) -> QuerySet[Table]:
    return Table.objects.filter(seats__user=user_id, status=Table.Status.FINISHED).order_by(
        "-finished_at", "id"
    )


def _group(row: Row) -> str:
    if row.seat is None or row.table.status == Table.Status.CANCELLED:
        # It changed while the page was being made.
        return "gone"
    if row.table.status == Table.Status.WAITING:
        return "invitations" if row.seat.status == Seat.Status.INVITED else "filling"
    if row.table.status == Table.Status.PLAYING:
        return "my_turn" if row.seat.awaits_person else "running"
    return "finished"
