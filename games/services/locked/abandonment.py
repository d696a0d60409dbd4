"""Detecting that a player has abandoned a rated game with no clock.

Normally another player calls a stand-in for a silent one. When no other person is left, the site does it.
Otherwise a player who was losing to a bot could keep their rating by never moving again.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max

from accounts.models import User
from games.domain import clock
from games.models import Notice, Outage, Seat

# The player has this long after the warning. Vacations and outages are added to it.
GRACE = clock.LONGEST_SILENCE - clock.SILENCE_WARNING
# How often a warned seat is checked again, since the other people may leave at any time.
RECHECK = timedelta(hours=12)


def is_abandoned(seat: Seat, now: datetime) -> bool:
    """Whether the grace period is over. The caller must still check that the warning was mailed."""
    table = seat.table
    if not table.rated or table.clock or not seat.warnings_given or seat.user is None:
        return False
    if any(_can_call_a_stand_in(other) for other in table.all_seats if other is not seat):
        return False
    warnings = Notice.objects.filter(
        user=seat.user, table=table, turn=seat.turn, kind=Notice.Kind.LONG_SILENCE
    )
    # A warning that is no longer stored was pruned long ago.
    warned_at = warnings.aggregate(at=Max("created_at"))["at"] or seat.turn_started_at or now
    away_until = max(warned_at, seat.user.away_until or warned_at)
    if away_until > now:
        return False
    # A vacation of a few seconds, taken every other day, must not keep the game open for ever.
    since: datetime = min(away_until, warned_at + _most_time_away(seat.user, warned_at))
    outages = Outage.objects.filter(ended_at__gt=since)
    down = sum((outage.ended_at - max(outage.began_at, since) for outage in outages), timedelta())
    return since + GRACE + down <= now


def _most_time_away(user: User, since: datetime) -> timedelta:
    """An upper limit. Only the latest year's total is stored, so each earlier year counts in full."""
    yearly = timedelta(days=settings.KINGPOST_VACATION_DAYS)
    earlier_years = max((user.away_year or 0) - (since - yearly).year, 0)
    latest_year: timedelta = user.away_spent
    return latest_year + earlier_years * yearly


def _can_call_a_stand_in(seat: Seat) -> bool:
    """Bot accounts do not count: they are allowed to call a stand-in, but their program may never do so."""
    present = not seat.left and seat.stand_in != Seat.StandIn.HOLDING
    return present and seat.user is not None and seat.user.owner_id is None
