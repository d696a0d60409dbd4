"""The chat as a page shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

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
    # How many lines others have written since the viewer last moved or wrote.
    unanswered: int
    # There is nobody but bots to talk to.
    alone: bool


def shown(seen: Perspective, stored: Iterable[ChatLine]) -> list[Line]:
    names = seen.table.names
    return [
        Line(line.number, names[line.seat], line.text, line.created_at, line.seat == seen.number)
        for line in stored
    ]


def latest(seen: Perspective, moved_at: datetime | None) -> Chat | None:
    """None for a spectator."""
    if seen.seat is None or seen.seat.user is None:
        return None
    newest = shown(seen, talk.lines(seen.table, seen.seat.user).reverse()[: LATEST_LINES + 1])
    lines = newest[:LATEST_LINES]
    unanswered = takewhile(lambda line: not line.mine and (not moved_at or line.at > moved_at), lines)
    return Chat(
        lines[::-1],
        has_earlier=len(newest) > len(lines),
        unanswered=len(list(unanswered)),
        alone=not lines and all(seat.bot or seat is seen.seat for seat in seen.table.all_seats),
    )
