"""A person's feed: their notices, in a numbered order that a cursor can follow.

A notice gets its number when the feed is next read, after it has been committed. Ids would not do as cursors:
they are given out before the commit, so a reader could skip a slow transaction's notice. Gaps in them would
also reveal how many notices other people get.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, TypedDict

from django.db import connection, transaction
from django.db.models import QuerySet

from games.domain import off_reasons
from games.domain.refusals import Invalid, Refusal
from games.models import Notice
from games.models.feed import FeedHead
from games.notices import news
from games.wording import rulings

# Small enough that a move never waits long for SQLite's write lock.
BATCH = 5000
# Plain SQL, because the ORM's bulk update spends far longer building its statement than running it.
_NUMBER = """
    UPDATE games_notice SET number = %s + batch.place
    FROM (
        SELECT id, row_number() OVER (ORDER BY id) AS place
        FROM (
            SELECT id FROM games_notice WHERE user_id = %s AND number IS NULL ORDER BY id LIMIT %s
        ) AS oldest
    ) AS batch
    WHERE games_notice.id = batch.id
"""
CATCH_UP = (
    "To catch up, take a cursor from events/?after=now, list tables/?turn=mine and tables/?status=waiting, "
    "then read on from that cursor."
)


class CursorExpired(Refusal):
    """The cursor is too old, or the site has been restored from a backup since it was given."""

    status = 410
    code = "cursor_expired"


class FeedEvent(TypedDict):
    """It says where to look, and holds nothing of the game itself. New types may appear."""

    id: Annotated[str, "The cursor that follows this event."]
    type: Annotated[Notice.Kind, "What happened."]
    at: Annotated[datetime, "When it happened."]
    table: Annotated[str | None, "Null for `webhook_off`, and for news of a club or tournament."]
    game: Annotated[str | None, "The slug of the table's game. Null if there is no table."]
    url: Annotated[str | None, "The page of the table, club or tournament."]
    from_seat: Annotated[int | None, "The seat that caused it, where that is worth saying."]
    detail: Annotated[str | None, "A sentence that says more, for the types that have one."]


@dataclass(frozen=True)
class Page:
    notices: list[Notice]
    cursor: int
    more: bool


def head(user_id: int) -> FeedHead:
    """Number all of the person's committed notices, and return the head of their feed."""
    unnumbered = Notice.objects.filter(user=user_id, number__isnull=True)
    while unnumbered.exists():
        with transaction.atomic():
            locked, _ = FeedHead.objects.select_for_update().get_or_create(user_id=user_id)
            # Select them again under the lock, because another reader may have just numbered them.
            with connection.cursor() as cursor:
                cursor.execute(_NUMBER, [locked.last, user_id, BATCH])
                numbered = cursor.rowcount
            locked.last += numbered
            locked.save(update_fields=["last"])
        if numbered < BATCH:
            return locked
    return FeedHead.objects.filter(user=user_id).first() or FeedHead(user_id=user_id)


def read(user_id: int, after: int | None, limit: int) -> Page:
    """The notices that follow the cursor or, without one, the oldest that are kept."""
    feed_head = head(user_id)
    cursor = feed_head.pruned if after is None else after
    if cursor > feed_head.last:
        raise Invalid(
            "after", f"That cursor is ahead of your feed. The site may have been restored. {CATCH_UP}"
        )
    if cursor == feed_head.last:
        return Page([], cursor, more=False)
    notices = list(following(user_id, cursor)[:limit])
    # Check this after reading, in case notices were pruned during the read.
    if after is not None and FeedHead.objects.filter(user=user_id, pruned__gt=after).exists():
        raise CursorExpired(f"That cursor is too old, or the site has been restored since. {CATCH_UP}")
    if len(notices) < limit:
        # The notices of a deleted table leave gaps, even at the end.
        return Page(notices, max([feed_head.last, *(notice.number or 0 for notice in notices)]), more=False)
    return Page(notices, notices[-1].number or 0, more=True)


def following(user_id: int, cursor: int) -> QuerySet[Notice]:
    notices = Notice.objects.filter(user=user_id, number__gt=cursor).order_by("number")
    return notices.select_related("table").defer("table__snapshot")


def event(notice: Notice) -> FeedEvent:
    table = notice.table
    url, detail = table.url if table else None, off_reasons.notice_text(notice.detail) or None
    if table is None and notice.kind != Notice.Kind.WEBHOOK_OFF:
        told = news.of(notice)
        url, detail = told.url, told.sentence
    elif table and notice.kind == Notice.Kind.RULING:
        detail = rulings.sentence(notice.detail, table.game.title) or None
    return {
        "id": str(notice.number),
        "type": Notice.Kind(notice.kind),
        "at": notice.created_at,
        "table": notice.table_id,
        "game": table.slug if table else None,
        "url": url,
        "from_seat": notice.from_seat,
        "detail": detail,
    }
