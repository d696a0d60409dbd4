"""The chat as a page shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from games.models.talk import LONGEST_LINE, LONGEST_NOTE, ChatLine
from games.perspective import Perspective
from games.services.playing import talk

LATEST_LINES = 30
LIMITS = {"line": LONGEST_LINE, "note": LONGEST_NOTE}


@dataclass(frozen=True)
class Line:
    number: int
    name: str
    text: str
    at: datetime
    mine: bool


@dataclass(frozen=True)
class Chat:
    lines: list[Line]
    has_earlier: bool
    # How many lines others have written that the viewer has not read.
    unanswered: int
    # There is nobody but bots to talk to.
    alone: bool
    # The number of the last line that the viewer has read.
    read: int = 0

    @property
    def newest(self) -> int:
        return self.lines[-1].number if self.lines else 0


def shown(seen: Perspective, stored: Iterable[ChatLine]) -> list[Line]:
    me = seen.seat.user_id if seen.seat else 0
    return [
        Line(line.number, talk.writer(seen.table, line)[1], line.text, line.created_at, line.author_id == me)
        for line in stored
    ]


def latest(seen: Perspective, moved_at: datetime | None = None) -> Chat | None:
    """None for anyone who may not chat here. Lines up to `moved_at`, if it is given, count as read."""
    if seen.seat is None or seen.seat.user is None or not talk.is_open_to(seen.table, seen.seat):
        return None
    newest = []
    if seen.table.chat_length:
        newest = shown(seen, talk.lines(seen.table, seen.seat.user).reverse()[: LATEST_LINES + 1])
    lines, read = newest[:LATEST_LINES], seen.seat.chat_read
    unread = [line for line in lines if line.number > read and not line.mine]
    return Chat(
        lines[::-1],
        has_earlier=len(newest) > len(lines),
        unanswered=sum(not moved_at or line.at > moved_at for line in unread),
        alone=not lines and all(seat.bot or seat is seen.seat for seat in seen.table.all_seats),
        read=read,
    )
