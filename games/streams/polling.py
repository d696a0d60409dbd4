"""The fallback for lost pub/sub messages: a fingerprint for each topic, which changes when it does.

A changed fingerprint only re-runs the view. It is never sent to a client, so it may depend on secrets.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from django.db import close_old_connections
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Token
from games.models import Notice, Seat, Table
from games.models.feed import FeedHead

BATCH = 500
# The fields that `Perspective.version` is made from, or that change whenever those do.
_TABLE_FIELDS = ("status", "log_length", "chat_length", "held", "rematch_id")
_SEAT_FIELDS = ("number", "user", "bot", "status", "stand_in", "deadline", "queue", "play_only_move")

# Each row starts with the id that it belongs to.
Rows = Iterator[tuple[Any, ...]]


def fingerprints(topics: list[str]) -> dict[str, int]:
    found = dict.fromkeys(topics, 0)
    ids = defaultdict(list)
    for topic in topics:
        kind, _, key = topic.partition(":")
        ids[kind].append(key)
    try:
        for kind, keys in ids.items():
            for start in range(0, len(keys), BATCH):
                for row in _READERS[kind](keys[start : start + BATCH]):
                    found[f"{kind}:{row[0]}"] += hash(row)
    finally:
        close_old_connections()
    return found


def _tables(ids: list[str]) -> Rows:
    yield from Table.objects.filter(pk__in=ids).values_list("pk", *_TABLE_FIELDS)
    for row in Seat.objects.filter(table__in=ids).values_list("table", *_SEAT_FIELDS):
        yield row[0], repr(row)


def _users(ids: list[str]) -> Rows:
    unnumbered = Notice.objects.filter(user__in=ids, number__isnull=True)
    yield from unnumbered.values("user").annotate(count=Count("pk")).values_list("user", "count")
    yield from FeedHead.objects.filter(user__in=ids).values_list("user", "last", "pruned")


def _tokens(ids: list[str]) -> Rows:
    unexpired = Q(expires_at__isnull=True) | Q(expires_at__gt=timezone.now())
    yield from Token.objects.filter(unexpired, pk__in=ids, user__is_active=True).values_list("pk")


_READERS: dict[str, Callable[[list[str]], Rows]] = {"table": _tables, "user": _users, "token": _tokens}
