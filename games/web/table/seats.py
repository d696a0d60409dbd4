"""The list of seats on a table's page: scores, clocks, and what I may do about someone slow."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Seat, Table
from games.models.redacted import RedactedSeat
from games.perspective import Perspective
from games.services.locked import timeouts, turns
from games.services.playing import slow_players, vacations
from games.web.common import portraits, terms
from games.wording import endings


@dataclass(frozen=True)
class Courtesies:
    nudged: bool
    may_give_time: bool
    may_hand_to_bot: bool


@dataclass(frozen=True)
class SeatRow:
    """The part of a seat's line that seldom changes, and so is seldom drawn again."""

    number: int
    name: str
    portrait: str
    has_profile: bool
    owner_name: str
    mine: bool
    mark: str
    bot: str
    awaited: bool
    won: bool
    score: int
    unit: str


@dataclass(frozen=True)
class SeatLine:
    seat: RedactedSeat
    mark: str
    score: int
    unit: str
    won: bool
    # The end of a vacation that stops the seat's clock, or would if the table had one.
    away_until: datetime | None
    # The time left in the bank. Empty except for the viewer's own seat at a table with a time bank.
    bank: str
    courtesies: Courtesies | None
    mine: bool = False

    @property
    def portrait(self) -> str:
        return portraits.of_seat(self.seat)

    @property
    def has_more(self) -> bool:
        """Whether `table/seat.html` has anything to add to the row."""
        return bool(self.seat.deadline or self.bank or self.away_until or self.courtesies)

    @property
    def row(self) -> SeatRow:
        seat, user = self.seat, self.seat.user
        return SeatRow(
            number=seat.number,
            name=seat.name,
            portrait=self.portrait,
            has_profile=user is not None and user.is_active,
            owner_name=user.owner_name if user else "",
            mine=self.mine,
            mark=self.mark,
            bot=seat.bot,
            awaited=seat.awaited,
            won=self.won,
            score=self.score,
            unit=self.unit,
        )


def is_playing(seen: Perspective) -> bool:
    return seen.table.status == Table.Status.PLAYING and seen.seat is not None and not seen.seat.left


def penalty(seen: Perspective) -> str:
    """What running out of time will do to me, once I have been warned that it is near."""
    seat = seen.seat
    return timeouts.penalty(seat).value if seat and seat.deadline and seat.warnings_given else ""


def lines(seen: Perspective) -> list[SeatLine]:
    table, now = seen.table, timezone.now()
    me = seen.seat if is_playing(seen) else None
    return [
        SeatLine(
            seat=redacted,
            mark=seat.left or ("stand-in" if seat.stand_in else "bot" if seat.bot else ""),
            score=table.scores[seat.number],
            unit=_unit(table, table.scores[seat.number]),
            won=seat.number in endings.named_winners(table),
            away_until=_away_until(seat, now),
            bank=_bank(seat, now) if seat is me else "",
            courtesies=_courtesies(me, seat, now) if me and seat is not me and seat.awaits_person else None,
            mine=seat.number == seen.number,
        )
        for seat, redacted in zip(table.all_seats, seen.redacted_table.all_seats, strict=True)
    ]


def reportable(seen: Perspective) -> tuple[tuple[int, str], ...]:
    """The seat and name of each account that the viewer could block or report from here."""
    others = [seat for seat in seen.redacted_table.all_seats if seen.seat and seat.number != seen.number]
    return tuple((seat.number, seat.name) for seat in others if seat.user and seat.user.is_active)


def _unit(table: Table, score: int) -> str:
    return table.game.score_unit.removesuffix("s") if score == 1 else table.game.score_unit


def _away_until(seat: Seat, now: datetime) -> datetime | None:
    clock = turns.clock_of(seat.table)
    counts = seat.table.status == Table.Status.PLAYING and not seat.left and (not clock or clock.vacation)
    return seat.user.away_until if counts and seat.user and vacations.is_away(seat.user, now) else None


def _bank(seat: Seat, now: datetime) -> str:
    clock = turns.running_clock(seat.table)
    if clock is None or clock.bank is None:
        return ""
    left = turns.time_left(seat, now) if seat.deadline else seat.allowance or clock.first_allowance
    return terms.span(left - left % timedelta(minutes=1) or left)


def _courtesies(me: Seat, seat: Seat, now: datetime) -> Courtesies | None:
    """What `me` may do about a slow seat.

    None while `me` has a move to make too, unless the other seat has been silent for weeks.
    """
    silent = slow_players.is_long_silent(seat, now)
    if me.awaits_person and not silent:
        return None
    return Courtesies(
        nudged=seat.was_poked_by(me),
        may_give_time=slow_players.why_not_give_time(me, seat, now) is None,
        may_hand_to_bot=slow_players.why_not_hand_to_bot(seat, now) is None,
    )
