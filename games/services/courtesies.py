"""What a player can do about another who is slow: give time, nudge, or at last call a stand-in."""

from datetime import datetime, timedelta

from accounts.models import User
from games import clock
from games.models import Entry, Notice, Seat, Table
from games.refusals import Forbidden, Invalid, WrongStatus
from games.services import clocks, deadlines, log, turns, vacations
from games.services.change import Change, changing
from games.table_events import TableSeatHandedOver, TableTimeGiven

LONGEST_GIFT = timedelta(days=1)
# So that two friends cannot put a third player's game off for a year with one sitting.
MOST_ALLOWANCES_LEFT = 3


def give_time(table_id: str, user: User, number: int, deadline: datetime | None = None) -> Table:
    """Gives an opponent a day more, or their turn's length if that is shorter.

    `deadline` is the one that the giver saw. If it has moved since, this is a repeat and does nothing.
    """
    with changing(table_id) as change:
        giver, seat = _seats(change, user, number)
        if any({giver.number, number} <= set(side) for side in change.table.game.sides(change.table.players)):
            raise Forbidden("You can give time only to an opponent.")
        if seat.deadline is None or seat.allowance is None:
            raise WrongStatus("This table has no clock.")
        if deadline and abs(deadline - seat.deadline) >= timedelta(seconds=1):
            return change.table
        deadlines.catch_up(change)
        gift = min(seat.allowance, LONGEST_GIFT)
        left = turns.time_left(seat, change.now) + gift
        if left > seat.allowance * MOST_ALLOWANCES_LEFT:
            raise WrongStatus(f"{seat.name} has plenty of time already.")
        seat.deadline = turns.pauses_of(seat).after(change.now, left)
        turns.set_alarm(change, seat)
        log.note(change, TableTimeGiven(giver.number, number, round(gift.total_seconds())))
    return change.table


def poke(table_id: str, user: User, number: int) -> Table:
    """Sends a polite nudge. A second one from the same player in the same turn does nothing."""
    with changing(table_id) as change:
        sender, seat = _seats(change, user, number)
        if not seat.was_poked_by(sender):
            seat.poked_by |= 1 << sender.number
            change.tell(seat, Notice.Kind.POKED, from_seat=sender)
    return change.table


def is_long_silent(seat: Seat, now: datetime) -> bool:
    """Whether it is time to offer `hand_to_bot`, which also checks that the warning got out."""
    if seat.deadline or not seat.awaits_person or seat.turn_started_at is None:
        return False
    return now - seat.turn_started_at >= clock.LONGEST_SILENCE and seat.warnings_given > 0


def hand_to_bot(table_id: str, user: User, number: int) -> Table:
    """At a table with no clock, has a stand-in hold a long-silent seat until its player returns."""
    with changing(table_id) as change:
        caller, seat = _seats(change, user, number)
        if not is_long_silent(seat, change.now):
            days = clock.LONGEST_SILENCE.days
            raise WrongStatus(f"A seat can be handed to a bot only with no clock, after {days} silent days.")
        if seat.user and vacations.is_away(seat.user, change.now):
            raise WrongStatus(f"{seat.name} is on vacation.")
        if clocks.warned(seat, change.now, clock.LONGEST_GRACE) is clocks.Warned.NOT_YET:
            raise WrongStatus(f"{seat.name} has not had time to read their warning. Try again tomorrow.")
        change.tell(seat, Notice.Kind.TIMED_OUT)
        seat.stand_in = Seat.StandIn.HOLDING
        log.note(change, TableSeatHandedOver(caller.number, number), Entry.Kind.TIMEOUT, [number])
        turns.hand_over(change, seat)
        log.close_if_deserted(change)
    return change.table


def _seats(change: Change, user: User, number: int) -> tuple[Seat, Seat]:
    """Mine, and another that awaits its person."""
    mine = change.seat_played_by(user)
    if not 0 <= number < change.table.players or number == mine.number:
        raise Invalid("seat", "Choose another player's seat.")
    seat = change.seats[number]
    if not seat.awaits_person:
        raise WrongStatus(f"The table is not waiting for {seat.name}.")
    return mine, seat
