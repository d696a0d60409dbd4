"""Deleting old notices."""

from collections import defaultdict
from datetime import timedelta
from itertools import takewhile

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from games.models import Notice, Seat
from games.models.feed import FeedHead
from games.notices import feed

BATCH = 500


def prune(after_id: int = 0) -> int | None:
    """Prune one batch. Return the id to continue from, or None when done.

    It goes by id, which is close enough to time order. An index on the time would slow every move.
    """
    cutoff = timezone.now() - timedelta(days=settings.KINGPOST_FEED_DAYS)
    oldest = Notice.objects.filter(pk__gt=after_id).order_by("pk").values_list("pk", "user", "created_at")
    old = list(takewhile(lambda row: row[2] < cutoff, oldest[:BATCH]))
    ids_by_user = defaultdict(list)
    for notice_id, user_id, _ in old:
        ids_by_user[user_id].append(notice_id)
    for user_id, ids in ids_by_user.items():
        _delete(user_id, ids)
    return old[-1][0] if len(old) == BATCH else None


def _delete(user_id: int, ids: list[int]) -> None:
    # Number them first, so that an older cursor can be told that it has missed some.
    feed.head(user_id)
    # Keep the notices of open turns: a timeout needs them as proof that the player was warned.
    open_turn = Seat.objects.filter(
        table=OuterRef("table"), user=user_id, turn=OuterRef("turn"), awaited=True
    )
    spent = Notice.objects.filter(~Exists(open_turn), pk__in=ids).exclude(mail=Notice.Mail.PENDING)
    with transaction.atomic():
        if newest := spent.aggregate(newest=Max("number"))["newest"]:
            FeedHead.objects.filter(user=user_id, pruned__lt=newest).update(pruned=newest)
            spent.filter(number__lte=newest).delete()
