"""Works out when the next digest is due."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def next_digest(after: datetime, at: time, zone: ZoneInfo) -> datetime:
    """The next time that the local clock shows `at`.

    When the clocks change, a repeated time counts only once, and a skipped time falls an hour later.
    """
    today = after.astimezone(zone).date()
    instants = (datetime.combine(today + timedelta(days), at, zone).astimezone(UTC) for days in range(-1, 3))
    return next(instant for instant in instants if instant > after)
