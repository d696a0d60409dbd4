"""Which of a person's tables their home page shows. However many they have, it draws a page of each group."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Case, DateTimeField, Exists, F, OuterRef, Q, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Table
from games.services.opening.lobby import UNFINISHED
from games.services.playing import talk, vacations
from games.store import lookup

ROWS_A_GROUP = 10
SHOWN = ("user", "status", "awaited", "left", "stand_in", "table__status", "table__held", "table__scores")


@dataclass(frozen=True)
class Glance:
    """The unfinished tables to show, and a value that changes when their list would."""

    table_ids: list[str]
    fingerprint: str
    # Each group's page of table ids.
    pages: dict[str, "Page[Any]"] = field(default_factory=dict)
    # By table id.
    unread: dict[str, int] = field(default_factory=dict)


def at(user: User, wanted_pages: Mapping[str, Any]) -> Glance:
    """Reads only what the viewer may know, so that a secret move refreshes nobody's page."""
    groups, unread = defaultdict(list), {}
    for table_id, group, count in _in_order(user):
        groups[group].append(table_id)
        unread[table_id] = count
    pages = {
        name: Paginator(ids, ROWS_A_GROUP).get_page(wanted_pages.get(name)) for name, ids in groups.items()
    }
    table_ids = [table_id for page in pages.values() for table_id in page]
    counts = [(name, len(ids)) for name, ids in groups.items()], [unread[each] for each in table_ids]
    now = timezone.now()
    seats = _seats_at(table_ids, user)
    # The list shows time left in minutes, so with a deadline the fingerprint changes each minute.
    minute = any(seat[0] for seat in seats) and f"{now:%H:%M}"
    digest = hashlib.sha256(repr((table_ids, counts, seats, minute, vacations.is_away(user, now))).encode())
    return Glance(table_ids, digest.hexdigest()[:12], pages, unread)


def _in_order(user: User) -> list[tuple[str, str, int]]:
    """Each table's id, group and unread lines. Turns come most urgent first, and others with chat first."""
    my_turn = Q(awaited=True, left="", stand_in="")
    unfilled = Exists(Seat.objects.filter(table=OuterRef("table")).exclude(status=Seat.Status.TAKEN))
    group = Case(
        When(my_turn, then=Value("my_turn")),
        When(table__status=Table.Status.PLAYING, then=Value("running")),
        When(status=Seat.Status.INVITED, then=Value("invitations")),
        When(~unfilled, table__creator=user, then=Value("to_release")),
        default=Value("filling"),
    )
    deadline = Coalesce("deadline", Value(lookup.NO_DEADLINE), output_field=DateTimeField())
    # A table of the daily deals has its own card, and nobody waits at it.
    seats = Seat.objects.filter(user=user, table__status__in=UNFINISHED, table__day=None).annotate(
        group=group, unread=talk.unread_count(user)
    )
    turn_order = (Case(When(my_turn, then=deadline)), Case(When(my_turn, then=F("table"))))
    ordered = seats.order_by("group", *turn_order, "-unread", "-table__created_at", "table")
    return list(ordered.values_list("table", "group", "unread"))


def _seats_at(table_ids: list[str], user: User) -> list[tuple[Any, ...]]:
    """What the rows show of each seat, with the user's own deadline and count of steps first."""
    seats = Seat.objects.filter(table__in=table_ids).order_by("table", "number")
    return [
        (deadline, steps[number : number + 1], *shown) if shown[0] == user.pk else (None, None, *shown)
        for deadline, number, steps, *shown in seats.values_list(
            "deadline", "number", "table__steps_shown", *SHOWN
        )
    ]
