"""Stopping and restarting all of a table's clocks. Each seat keeps exactly the time that it had left."""

from datetime import datetime, timedelta

from games.domain import clock
from games.domain.refusals import WrongStatus
from games.models import Table
from games.services.locked import deadlines, turns
from games.services.locked.change import Change

# An overdue seat is left with this much time, so that its deadline also falls after the pause.
_AN_INSTANT = timedelta(microseconds=1)


def require_clock(change: Change) -> None:
    change.require(Table.Status.PLAYING)
    if turns.running_clock(change.table) is None:
        raise WrongStatus("This table has no clock.")


def start(change: Change, length: timedelta, by_organiser: bool) -> None:
    """Starts a pause from now, in place of any present one."""
    table = change.table
    _stand_still(change, change.now + length)
    table.paused_at, table.paused_by_organiser, table.pause_offer = change.now, by_organiser, None
    if not by_organiser:
        table.pause_spent += length
    for seat in change.seats:
        if seat.deadline:
            # A warning from before the pause may be forgotten by its end, so it is given again.
            seat.warnings_given = 0
            turns.schedule_check(change, seat)


def end(change: Change) -> timedelta:
    """Ends the pause, and returns how soon the clocks restart.

    If someone's time is nearly up, they restart late enough for that player to be warned first.
    """
    deadlines.catch_up(change)
    until = _restart_at(change.table, change.now)
    _stand_still(change, until)
    if not change.table.paused_by_organiser:
        change.table.pause_spent += until - change.now
    for seat in change.seats:
        if seat.deadline:
            turns.schedule_check(change, seat)
    return until - change.now


def can_end(table: Table, now: datetime) -> bool:
    """Whether ending the pause now would restart the clocks any sooner."""
    return table.is_paused(now) and _restart_at(table, now) != table.paused_until


def _restart_at(table: Table, now: datetime) -> datetime:
    running = [seat for seat in table.all_seats if seat.deadline]
    short = (clock.grace(seat.allowance or clock.NO_TIME) - turns.time_left(seat, now) for seat in running)
    return min(now + max([clock.NO_TIME, *short]), table.paused_until or now)


def _stand_still(change: Change, until: datetime) -> None:
    table = change.table
    deadlines.catch_up(change)
    left = {
        seat: turns.time_left(seat, turns.read_at(seat, change.now, change.down_since))
        for seat in change.seats
        if seat.deadline
    }
    if table.paused_until and table.is_paused(change.now) and not table.paused_by_organiser:
        table.pause_spent -= table.paused_until - change.now
    table.paused_until = until
    for seat, time in left.items():
        seat.deadline = turns.pauses_of(seat).after(change.now, time or _AN_INSTANT)
