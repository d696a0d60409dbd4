"""Works out when the next digest is due and when quiet hours end."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

# Every zone's offset is a whole number of these.
QUARTER_HOUR = timedelta(minutes=15)


def next_digest(after: datetime, at: time, zone: ZoneInfo) -> datetime:
    """The next time that the local clock shows `at`.

    When the clocks change, a repeated time counts only once, and a skipped time falls an hour later.
    """
    today = after.astimezone(zone).date()
    instants = (datetime.combine(today + timedelta(days), at, zone).astimezone(UTC) for days in range(-1, 3))
    return next(instant for instant in instants if instant > after)


def end_of_quiet(now: datetime, start: int | None, end: int | None, zone: ZoneInfo) -> datetime | None:
    """When the present quiet hours end, or None if `now` is outside them."""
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
