"""Copies of a table and its seats that hold no secret. Templates and serializers get these, never the rows.

Each class lists what is copied, so a new column stays hidden until it is added here. What only one person may
see, such as their queue or the invitation code, comes from their `Perspective`.
"""

from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any, ClassVar

from accounts.models import User
from games.models.seats import Seat
from games.models.tables import Table
from rules_engine.protocol import AnyGame


@dataclass(frozen=True)
class RedactedUser:
    username: str
    is_active: bool
    owner_id: int | None
    # Only the name of a bot account's owner is loaded with a table.
    owner_name: str
    emblem: str = ""


@dataclass(eq=False)
class RedactedSeat:
    table: "RedactedTable" = field(repr=False)
    user: RedactedUser | None

    number: int
    name: str
    status: str
    user_id: int | None
    bot: str
    bot_number: int | None
    left: str
    stand_in: str
    awaited: bool
    awaits_person: bool
    deadline: datetime | None
    warnings_given: int
    rating_gained: int | None

    def get_left_display(self) -> str:
        return Seat.Left(self.left).label if self.left else ""


@dataclass(eq=False)
class RedactedTable:
    all_seats: list[RedactedSeat]

    id: str
    url: str
    creator_id: int | None
    status: str
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    expires_at: datetime | None
    held: bool
    slug: str
    rules: int
    game: AnyGame
    players: int
    options: dict[str, Any]
    clock: Any
    on_timeout: str
    visibility: str
    seating: str
    rated: bool
    day: date | None
    names: list[str]
    scores: list[int]
    winners: list[int]
    ending: str
    end_reason: str
    called_off_by: int | None
    paused_until: datetime | None
    paused_by_organiser: bool
    voided_at: datetime | None
    timeline: int
    rating_due_at: datetime | None

    get_absolute_url: ClassVar[Any] = Table.get_absolute_url

    def seat_of(self, user_id: int | None) -> RedactedSeat | None:
        """The seat that this account holds or is invited to."""
        return next((seat for seat in self.all_seats if user_id and seat.user_id == user_id), None)


# For code that reads no secret, and so works on a row or on its copy.
AnyTable = Table | RedactedTable
AnySeat = Seat | RedactedSeat

_TABLE_VALUES = [each.name for each in fields(RedactedTable) if each.name != "all_seats"]
_SEAT_VALUES = [each.name for each in fields(RedactedSeat) if each.name not in ("table", "user")]


def redact(table: Table) -> RedactedTable:
    copy = RedactedTable([], *[getattr(table, name) for name in _TABLE_VALUES])
    copy.all_seats = [
        RedactedSeat(copy, _user(seat.user), *[getattr(seat, name) for name in _SEAT_VALUES])
        for seat in table.all_seats
    ]
    return copy


def _user(user: User | None) -> RedactedUser | None:
    if user is None:
        return None
    return RedactedUser(
        user.username, user.is_active, user.owner_id, user.owner.username if user.owner else "", user.emblem
    )
