"""The front page for visitors, and "my tables" for those who are logged in."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.models import Seat, Table
from games.services.playing import talk, vacations
from games.store import lookup
from games.web.common import catalogue
from games.web.common.table_lists import paged
from games.web.lobby import glance, home_rows
from games.wording.nicknames import with_nicknames

RECENTLY_FINISHED = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "lobby/front.html", {"shelf": catalogue.shelf()})
    return render(request, "lobby/home.html", _my_tables(request.user, glance.at(request.user, request.GET)))


@require_safe
@never_cache
def poll(request: HttpRequest) -> HttpResponse:
    """The list of my tables, or 204 after two light queries if it has not changed."""
    if not isinstance(request.user, User):
        return HttpResponseClientRedirect(reverse("home"))
    shown = glance.at(request.user, request.GET)
    if request.GET.get("shown") == shown.fingerprint:
        return HttpResponse(status=204)
    return render(request, "lobby/my_tables.html", _my_tables(request.user, shown))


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


def _my_tables(user: User, shown: glance.Glance) -> dict[str, Any]:
    ended = Seat.objects.filter(user=user, table__status=Table.Status.FINISHED)
    latest = ended.annotate(unread=talk.unread_count(user)).order_by("-table__finished_at", "table")
    recent = dict(latest.values_list("table", "unread")[:RECENTLY_FINISHED])
    unread = shown.unread | recent
    tables = list(map(with_nicknames, lookup.tables(list(dict.fromkeys([*shown.table_ids, *recent])))))
    rows = {table.id: home_rows.row(table, user.pk, unread[table.id]) for table in tables}
    # A table may have changed or gone while the page was being made. The next poll puts that right.
    listed = {
        table_id for table_id, row in rows.items() if row.seat and row.table.status != Table.Status.CANCELLED
    }
    groups = {name: [rows[each] for each in page if each in listed] for name, page in shown.pages.items()}
    return {
        **groups,
        "finished": [rows[each] for each in recent if each in listed and each not in shown.table_ids],
        "pages": shown.pages,
        "has_tables": bool(rows),
        "shelf": catalogue.shelf(),
        "shown": shown.fingerprint,
        "away": vacations.is_away(user, timezone.now()),
    }


def _finished(user_id: int | None) -> QuerySet[Table]:
    return Table.objects.filter(seats__user=user_id, status=Table.Status.FINISHED).order_by(
        "-finished_at", "id"
    )
