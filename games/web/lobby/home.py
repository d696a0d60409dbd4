"""The front page for visitors, and "my tables" for those who are logged in."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.models import Seat, Table
from games.services.opening.lobby import UNFINISHED
from games.services.playing import vacations
from games.store import lookup
from games.web.common import catalogue
from games.web.common.table_lists import Row, paged, rows

RECENTLY_FINISHED = 5
SHOWN = ("user", "status", "awaited", "left", "stand_in", "table__status", "table__held", "table__scores")


@dataclass(frozen=True)
class Glance:
    """My unfinished tables, and a value that changes when their list would."""

    table_ids: list[str]
    fingerprint: str


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "lobby/front.html", {"shelf": catalogue.shelf()})
    return render(request, "lobby/home.html", _my_tables(request.user, _glance(request.user)))


@require_safe
@never_cache
def poll(request: HttpRequest) -> HttpResponse:
    """The list of my tables, or 204 after a single query if it has not changed."""
    if not isinstance(request.user, User):
        return HttpResponseClientRedirect(reverse("home"))
    glance = _glance(request.user)
    if request.GET.get("shown") == glance.fingerprint:
        return HttpResponse(status=204)
    return render(request, "lobby/my_tables.html", _my_tables(request.user, glance))


@require_safe
@never_cache
def awaiting(request: HttpRequest) -> HttpResponse:
    """How many tables await me. site.js polls this to keep an open tab's title up to date."""
    return JsonResponse({"awaiting": lookup.awaiting_count(request.user.pk) if request.user.pk else 0})


@require_safe
@never_cache
@login_required
def next_table(request: HttpRequest) -> HttpResponse:
    """Redirects to the most urgent table that awaits me.

    With `after`, to the one that follows that table, wrapping around at the end of the list.
    """
    assert isinstance(request.user, User)
    table_ids = list(lookup.seats_awaiting(request.user.pk).values_list("table", flat=True))
    if (here := request.GET.get("after")) in table_ids:
        place = table_ids.index(here)
        table_ids = table_ids[place + 1 :] + table_ids[:place]
    return redirect(Table(id=table_ids[0]) if table_ids else "home")


@require_safe
@never_cache
@login_required
def finished(request: HttpRequest) -> HttpResponse:
    page = paged(_finished(request.user.pk), request.GET.get("page"), request.user.pk)
    return render(request, "lobby/finished.html", {"page": page})


def _glance(user: User) -> Glance:
    """Reads only what the viewer may know, so that a secret move refreshes nobody's page."""
    seats = list(
        Seat.objects.filter(table__seats__user=user, table__status__in=UNFINISHED)
        .annotate(my_deadline=Case(When(user=user, then="deadline")))
        .order_by("-table__created_at", "table", "number")
        .values_list("table", "my_deadline", *SHOWN)
    )
    now = timezone.now()
    # The list shows time left in minutes, so with a deadline the fingerprint changes each minute.
    minute = any(seat[1] for seat in seats) and f"{now:%H:%M}"
    digest = hashlib.sha256(repr((seats, minute, vacations.is_away(user, now))).encode())
    return Glance([seat[0] for seat in seats], digest.hexdigest()[:12])


def _my_tables(user: User, glance: Glance) -> dict[str, Any]:
    recent = _finished(user.pk).values_list("id", flat=True)[:RECENTLY_FINISHED]
    table_ids = list(dict.fromkeys([*glance.table_ids, *recent]))
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in rows(table_ids, user.pk):
        groups[_group(row)].append(row)
    groups["my_turn"].sort(
        key=lambda row: ((row.seat and row.seat.deadline) or lookup.NO_DEADLINE, row.table.id)
    )
    return {
        **groups,
        "has_tables": bool(table_ids),
        "shelf": catalogue.shelf(),
        "shown": glance.fingerprint,
        "away": vacations.is_away(user, timezone.now()),
    }


def _finished(user_id: int | None) -> QuerySet[Table]:
    return Table.objects.filter(seats__user=user_id, status=Table.Status.FINISHED).order_by(
        "-finished_at", "id"
    )


def _group(row: Row) -> str:
    if row.seat is None or row.table.status == Table.Status.CANCELLED:
        # It changed while the page was being made.
        return "gone"
    if row.table.status == Table.Status.WAITING:
        full = all(seat.status == Seat.Status.TAKEN for seat in row.table.all_seats)
        if full and row.seat.user_id == row.table.creator_id:
            return "to_release"
        return "invitations" if row.seat.status == Seat.Status.INVITED else "filling"
    if row.table.status == Table.Status.PLAYING:
        return "my_turn" if row.seat.awaits_person else "running"
    return "finished"
