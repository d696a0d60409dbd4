"""Moving a table's deadlines for what has happened away from it: outages and vacations."""

from games import clock
from games.models import Outage, Seat
from games.services import log, turns
from games.services.change import Change
from games.table_events import TableOutage


def catch_up(change: Change) -> None:
    running = [seat for seat in change.seats if seat.deadline and seat.turn_started_at]
    if not running:
        return
    since = min(seat.turn_started_at or change.now for seat in running)
    for outage in Outage.objects.filter(pk__gt=change.table.outage_seen, ended_at__gt=since).order_by("pk"):
        change.table.outage_seen = outage.pk
        moved = [seat for seat in running if _allow_for(outage, seat)]
        if moved:
            log.note(change, TableOutage(round((outage.ended_at - outage.began_at).total_seconds())))
    for seat in running:
        _follow_vacation(change, seat)
        turns.set_alarm(change, seat)


def _allow_for(outage: Outage, seat: Seat) -> bool:
    assert seat.deadline and seat.turn_started_at
    before = seat.deadline
    began = max(outage.began_at, seat.turn_started_at)
    seat.deadline = clock.after_outage(before, turns.pauses_of(seat), began, outage.ended_at)
    return seat.deadline != before


def _follow_vacation(change: Change, seat: Seat) -> None:
    if seat.deadline and seat.user and seat.away_until != seat.user.away_until:
        old = turns.pauses_of(seat)
        seat.away_until = seat.user.away_until
        seat.deadline = clock.repaused(seat.deadline, change.now, old, turns.pauses_of(seat))
