"""When a person's quiet hours end. They hold back both mail and push."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

# Every zone's offset is a whole number of these.
QUARTER_HOUR = timedelta(minutes=15)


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
