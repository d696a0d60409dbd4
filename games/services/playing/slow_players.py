"""What a player can do about another who is slow: give time, nudge, or at last call a stand-in."""

from datetime import datetime, timedelta

from accounts.models import User
from games.domain import clock
from games.domain.refusals import Forbidden, Invalid, Refusal, WrongStatus
from games.domain.table_events import TableSeatHandedOver, TableTimeGiven
from games.models import Entry, Notice, Seat, Table
from games.services.locked import deadlines, log, turns
from games.services.locked.change import Change, changing
from games.services.playing import clocks, vacations

LONGEST_GIFT = timedelta(days=1)
# A gift may not leave a player with more than this many turns' worth of time. Otherwise two friends could
# delay a third player's game for a year in one sitting.
MOST_ALLOWANCES_LEFT = 3


def give_time(table_id: str, user: User, number: int, deadline: datetime | None = None) -> Table:
    """Gives an opponent a day more, or their turn's length if that is shorter.

    `deadline` is the one that the giver saw. If it has moved since, this is a repeat and does nothing.
    """
    with changing(table_id) as change:
        giver, seat = _seats(change, user, number)
        if deadline and seat.deadline and abs(deadline - seat.deadline) >= timedelta(seconds=1):
            return change.table
        deadlines.catch_up(change)
        now = turns.read_at(seat, change.now, change.down_since)
        if refusal := why_not_give_time(giver, seat, now):
            raise refusal
        gift = _gift(seat)
        seat.deadline = turns.pauses_of(seat).after(now, turns.time_left(seat, now) + gift)
        turns.schedule_check(change, seat)
        log.note(change, TableTimeGiven(giver.number, number, round(gift.total_seconds())))
    return change.table


def why_not_give_time(giver: Seat, seat: Seat, now: datetime) -> Refusal | None:
    """The page offers the gift only when this is None."""
    if any({giver.number, seat.number} <= set(side) for side in seat.table.game.sides(seat.table.players)):
        return Forbidden("You can give time only to an opponent.")
    if seat.deadline is None or seat.allowance is None:
        return WrongStatus("This table has no clock.")
    if turns.time_left(seat, now) + _gift(seat) > seat.allowance * MOST_ALLOWANCES_LEFT:
        return WrongStatus(f"{seat.name} has plenty of time already.")
    return None


def _gift(seat: Seat) -> timedelta:
    return min(seat.allowance or clock.NO_TIME, LONGEST_GIFT)


def poke(table_id: str, user: User, number: int) -> Table:
    """Sends a polite nudge. A second one from the same player in the same turn does nothing."""
    with changing(table_id) as change:
        sender, seat = _seats(change, user, number)
        if not seat.was_poked_by(sender):
            seat.poked_by |= 1 << sender.number
            change.tell(seat, Notice.Kind.POKED, from_seat=sender)
    return change.table


def is_long_silent(seat: Seat, now: datetime) -> bool:
    if seat.deadline or not seat.awaits_person or seat.turn_started_at is None:
        return False
    return now - seat.turn_started_at >= clock.LONGEST_SILENCE and seat.warnings_given > 0


def why_not_hand_to_bot(seat: Seat, now: datetime) -> Refusal | None:
    """The page offers a stand-in only when this is None."""
    if not is_long_silent(seat, now):
        days = clock.LONGEST_SILENCE.days
        return WrongStatus(f"A seat can be handed to a bot only with no clock, after {days} silent days.")
    if seat.user and vacations.is_away(seat.user, now):
        return WrongStatus(f"{seat.name} is on vacation.")
    if clocks.warned(seat, now, clock.LONGEST_GRACE) is clocks.Warned.NOT_YET:
        return WrongStatus(f"{seat.name} has not had time to read their warning. Try again tomorrow.")
    return None


def hand_to_bot(table_id: str, user: User, number: int) -> Table:
    """At a table with no clock, has a stand-in hold a long-silent seat until its player returns."""
    with changing(table_id) as change:
        caller, seat = _seats(change, user, number)
        if refusal := why_not_hand_to_bot(seat, change.now):
            raise refusal
        change.tell(seat, Notice.Kind.TIMED_OUT)
        seat.stand_in = Seat.StandIn.HOLDING
        log.note(change, TableSeatHandedOver(caller.number, number), Entry.Kind.TIMEOUT, [number])
        turns.start_turn(change, seat)
        log.close_if_deserted(change)
    return change.table


def _seats(change: Change, user: User, number: int) -> tuple[Seat, Seat]:
    """The user's seat, and the seat with this number, which must be waiting for another person to move."""
    mine = change.seat_played_by(user)
    if not 0 <= number < change.table.players or number == mine.number:
        raise Invalid("seat", "Choose another player's seat.")
    seat = change.seats[number]
    if not seat.awaits_person:
        raise WrongStatus(f"The table is not waiting for {seat.name}.")
    return mine, seat
