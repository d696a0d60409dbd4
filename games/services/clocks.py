"""Warnings and timeouts. Nobody loses on time unless a warning reached their mail in good time."""

from datetime import timedelta

from games.clock import Clock
from games.models import Entry, Notice, Seat, Table
from games.services import log, turns
from games.services.change import Change, changing
from games.table_events import TableTimedOut

# How soon to look again at a warning that is still on its way.
RECHECK = timedelta(minutes=1)
TIMEOUTS_BEFORE_HOLDING = 2


def check_clock(table_id: str) -> None:
    """Gives any warning or timeout that is due. It holds the lock, so a last-second move is in or out."""
    with changing(table_id) as change:
        clock = turns.clock_of(change.table)
        if clock is None:
            return
        running = [seat for seat in change.seats if seat.deadline]
        deadlines = {seat.number: seat.deadline for seat in running}
        expired = {seat: warned for seat in running if (warned := _check(change, clock, seat)) is not None}
        # Seats whose time ends at one instant fall together, though their warnings left moments apart.
        pending = {deadlines[seat.number] for seat in running if seat not in expired}
        _time_out(change, {seat: warned for seat, warned in expired.items() if seat.deadline not in pending})


def _check(change: Change, clock: Clock, seat: Seat) -> bool | None:
    """None while the seat has time. Once it has none, whether its person was warned."""
    assert seat.deadline is not None
    if change.now < clock.nudge_at(seat.deadline):
        seat.clock_due_at = clock.nudge_at(seat.deadline)
        return None
    if not seat.warnings_given:
        seat.warnings_given = 1
        seat.clock_due_at = seat.deadline = clock.fair_deadline(seat.deadline, change.now)
        change.tell(seat, Notice.Kind.NUDGE)
        return None
    if change.now < seat.deadline:
        seat.clock_due_at = seat.deadline
        return None
    warning = change.table.notices.filter(user=seat.user_id, kind=Notice.Kind.NUDGE, turn=seat.turn).first()
    seat.clock_due_at = change.now + min(RECHECK, clock.grace)
    if warning is None or warning.mailed_at is None:
        return None if warning and warning.mail == Notice.Mail.PENDING else False
    return True if change.now >= clock.fair_deadline(seat.deadline, warning.mailed_at) else None


def _time_out(change: Change, expired: dict[Seat, bool]) -> None:
    forfeits = change.table.on_timeout == Table.OnTimeout.FORFEIT
    forfeiting = [seat for seat, warned in expired.items() if forfeits and warned]
    for seat in expired:
        change.tell(seat, Notice.Kind.TIMED_OUT)
        if seat not in forfeiting:
            _call_stand_in(change, seat)
    if forfeiting:
        log.leave(change, forfeiting, Seat.Left.FORFEITED)
    log.close_if_deserted(change)


def _call_stand_in(change: Change, seat: Seat) -> None:
    seat.timeouts_in_a_row += 1
    holding = seat.timeouts_in_a_row >= TIMEOUTS_BEFORE_HOLDING
    seat.stand_in = Seat.StandIn.HOLDING if holding else Seat.StandIn.FOR_TURN
    log.note(change, TableTimedOut(seat.number, holding), Entry.Kind.TIMEOUT, [seat.number])
    turns.schedule(change, seat)
