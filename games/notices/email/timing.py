"""When a digest goes and when quiet hours end: arithmetic on a time that is passed in."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

# Every zone's offset is a whole number of these.
QUARTER_HOUR = timedelta(minutes=15)


def next_digest(after: datetime, at: time, zone: ZoneInfo) -> datetime:
    """Each day has one such instant: the first of a time that comes twice, or an hour on from one skipped."""
    today = after.astimezone(zone).date()
    instants = (datetime.combine(today + timedelta(days), at, zone).astimezone(UTC) for days in range(-1, 3))
    return next(instant for instant in instants if instant > after)


def end_of_quiet(now: datetime, start: int | None, end: int | None, zone: ZoneInfo) -> datetime | None:
    """None unless `now` is within the quiet hours."""
    if start is None or end is None:
        return None

    def is_quiet(instant: datetime) -> bool:
        return (instant.astimezone(zone).hour - start) % 24 < (end - start) % 24

    if not is_quiet(now):
        return None
    # Stepping through real time needs no special case for a change of the clocks.
    instant = now.astimezone(UTC).replace(minute=now.minute // 15 * 15, second=0, microsecond=0)
    while is_quiet(instant):
        instant += QUARTER_HOUR
    return instant
