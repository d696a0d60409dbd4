"""What it means for a seat that its turn begins or ends: prompt, deadline, due work and notice."""

from games.clock import Clock
from games.models import Notice, Seat, Table
from games.services.change import Change


def clock_of(table: Table) -> Clock | None:
    return Clock(**table.clock) if table.clock else None


def follow_position(change: Change, mover: Seat | None = None, same_turn: bool = False) -> None:
    """Brings the seats in line with whom the rules now await."""
    waiting_on = change.position.waiting_on
    for seat in change.seats:
        awaited = seat.number in waiting_on
        if seat is mover or (awaited and not seat.awaited):
            seat.prompt_number += 1
        if seat.awaited and not (awaited and (seat is not mover or same_turn)):
            _end(seat)
        if awaited and not seat.awaited:
            _begin(change, seat)


def _begin(change: Change, seat: Seat) -> None:
    seat.awaited = True
    seat.turn += 1
    schedule(change, seat)


def _end(seat: Seat) -> None:
    seat.awaited = False
    _unschedule(seat)
    if seat.stand_in == Seat.StandIn.FOR_TURN:
        seat.stand_in = ""


def schedule(change: Change, seat: Seat) -> None:
    """Hands an open turn to whoever moves for the seat now: a bot at once, or its person on a fresh clock."""
    _unschedule(seat)
    if not seat.awaited:
        return
    if seat.bot_level:
        seat.move_due_at = change.now
        return
    if clock := clock_of(change.table):
        seat.deadline = change.now + clock.length
        seat.clock_due_at = clock.nudge_at(seat.deadline)
    change.tell(seat, Notice.Kind.YOUR_TURN)


def _unschedule(seat: Seat) -> None:
    seat.deadline = seat.move_due_at = seat.clock_due_at = None
    seat.warnings_given = 0


def drop_closed_turns(change: Change) -> None:
    """Nobody is told of a turn that the site played out within this same change."""
    open_turns = {(seat.user_id, seat.turn) for seat in change.seats if seat.awaits_person}
    change.notices = [
        notice
        for notice in change.notices
        if notice.kind != Notice.Kind.YOUR_TURN or (notice.user_id, notice.turn) in open_turns
    ]
