"""Moving a table's deadlines to allow for outages and vacations."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from games.domain import clock
from games.domain.table_events import TableOutage
from games.models import Outage, Seat
from games.services.locked import log, turns
from games.services.locked.change import Change
from games.work import heartbeat


def catch_up(change: Change) -> None:
    """Extends the open turns for outages and vacations not yet applied. Call it before reading a clock."""
    catch_up_all([change])


def catch_up_all(changes: Sequence[Change]) -> None:
    behind = {change: since for change in changes if (since := _running_since(change))}
    if not behind:
        return
    # Read before the outages, so that one recorded in between is not missed by both reads.
    down_since = heartbeat.down_since(max(change.now for change in behind))
    outages = heartbeat.outages(min(change.table.outage_seen for change in behind), min(behind.values()))
    for change, since in behind.items():
        change.down_since = down_since
        _apply(change, [o for o in outages if o.pk > change.table.outage_seen and o.ended_at > since])


def _running(change: Change) -> list[Seat]:
    return [seat for seat in change.seats if (seat.deadline or seat.autoplay_at) and seat.turn_started_at]


def _running_since(change: Change) -> datetime | None:
    return min((seat.turn_started_at or change.now for seat in _running(change)), default=None)


def _apply(change: Change, outages: Iterable[Outage]) -> None:
    running = _running(change)
    for outage in outages:
        change.table.outage_seen = outage.pk
        if outage.began_at == change.down_since:
            change.down_since = None
        for seat in running:
            _put_off_autoplay(outage, seat)
        moved = [seat for seat in running if _allow_for(outage, seat)]
        if moved:
            log.note(change, TableOutage(round((outage.ended_at - outage.began_at).total_seconds())))
    for seat in running:
        if turns.is_unrated_solo(change.table):
            # Version 0.1.0 gave such a turn a deadline.
            seat.deadline, seat.warnings_given = None, 0
        follow_vacation(seat, change.now, change.down_since)
        turns.schedule_check(change, seat)


def follow_vacation(
    seat: Seat, now: datetime, down_since: datetime | None, outages: Iterable[Outage] = ()
) -> None:
    """Moves a deadline for a vacation that has just begun, changed or ended.

    `outages` are those that have not yet been applied to the table. It does no harm that `catch_up` applies
    them again later, because all time before `away_until` counts as paused.
    """
    rules = turns.clock_of(seat.table)
    if not (rules and rules.vacation and seat.deadline and seat.user):
        return
    if seat.away_until == seat.user.away_until:
        return
    for outage in outages:
        _allow_for(outage, seat)
    old, stopped = turns.pauses_of(seat), turns.read_at(seat, now, down_since)
    if down_since:
        seat.deadline = clock.after_outage(seat.deadline, old, stopped, now)
    seat.away_until = seat.user.away_until
    seat.deadline = clock.repaused(seat.deadline, now, old, turns.pauses_of(seat))


def _allow_for(outage: Outage, seat: Seat) -> bool:
    before = seat.deadline
    if before is None or seat.turn_started_at is None or seat.turn_started_at >= outage.ended_at:
        return False
    began = max(outage.began_at, seat.turn_started_at)
    seat.deadline = clock.after_outage(before, turns.pauses_of(seat), began, outage.ended_at)
    return seat.deadline != before


def _put_off_autoplay(outage: Outage, seat: Seat) -> None:
    """Delays an automatic move by the outage. Made as soon as the site is back, it would be recognised."""
    if seat.autoplay_at and seat.turn_started_at and seat.autoplay_at < outage.ended_at:
        seat.autoplay_at += outage.ended_at - max(outage.began_at, seat.turn_started_at)
