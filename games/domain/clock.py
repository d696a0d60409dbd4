"""Clock arithmetic. Pure: every time is passed in, and every result is in UTC, so a day is 24 real hours."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import IntEnum
from typing import Any
from zoneinfo import ZoneInfo

DEFAULT_SECONDS = 3 * 24 * 3600
LONGEST_SECONDS = 365 * 24 * 3600
LONGEST_GRACE = timedelta(hours=12)
NO_TIME = timedelta()

# With no clock: when a silent player is warned, and when the others may hand the seat to a bot.
SILENCE_WARNING = timedelta(days=27)
LONGEST_SILENCE = timedelta(days=30)


@dataclass(frozen=True)
class Clock:
    """Seconds for each move, or a bank that gains `increment` after each turn, up to `cap`."""

    per_move: int | None = None
    bank: int | None = None
    increment: int | None = None
    cap: int | None = None
    # The clock stands still on Saturday and Sunday in this zone.
    weekend_zone: str | None = None
    vacation: bool = True

    def stored(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        defaults = asdict(Clock())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @property
    def first_allowance(self) -> timedelta:
        return timedelta(seconds=self.per_move or self.bank or 0)

    def next_allowance(self, left: timedelta) -> timedelta:
        """The time for a seat's next turn, when this one ended with `left`."""
        if self.bank is None:
            return self.first_allowance
        return min(left + timedelta(seconds=self.increment or 0), timedelta(seconds=self.cap or self.bank))

    def pauses(self, away_until: datetime | None, paused_until: datetime | None = None) -> "Pauses":
        zone = ZoneInfo(self.weekend_zone) if self.weekend_zone else None
        ends = (away_until if self.vacation else None, paused_until)
        return Pauses(zone, max(filter(None, ends), default=None))


DEFAULT_CLOCK = Clock(per_move=DEFAULT_SECONDS)


@dataclass(frozen=True)
class Pauses:
    """When a seat's clock stands still from here on: at weekends, and until a vacation or a pause ends."""

    weekend_zone: ZoneInfo | None = None
    away_until: datetime | None = None

    def after(self, start: datetime, running: timedelta) -> datetime:
        """When the clock will have run for this long."""
        if running <= NO_TIME:
            return start
        runs = self._runs(start)
        begin, end = next(runs)
        while running > end - begin:
            running -= end - begin
            begin, end = next(runs)
        return begin + running

    def between(self, start: datetime, until: datetime) -> timedelta:
        """How long the clock runs from one instant to another. Never negative."""
        total = NO_TIME
        for begin, end in self._runs(start):
            if begin >= until:
                break
            total += min(end, until) - begin
        return total

    def _runs(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        start = max(start, self.away_until or start).astimezone(UTC)
        if self.weekend_zone is None:
            yield start, datetime.max.replace(tzinfo=UTC)
            return
        today = start.astimezone(self.weekend_zone).date()
        monday = today - timedelta(days=today.weekday())
        while True:
            saturday = self._midnight(monday + timedelta(days=5))
            if saturday > start:
                yield max(start, self._midnight(monday)), saturday
            monday += timedelta(weeks=1)

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.weekend_zone).astimezone(UTC)


def repaused(deadline: datetime, now: datetime, old: Pauses, new: Pauses) -> datetime:
    """The deadline that leaves the same time to run once the pauses have changed."""
    return new.after(now, old.between(now, deadline)) if deadline > now else deadline


def after_outage(deadline: datetime, pauses: Pauses, began: datetime, ended: datetime) -> datetime:
    """The deadline that leaves as much time at an outage's end as there was at its beginning."""
    return max(deadline, pauses.after(ended, pauses.between(began, deadline)))


class Stage(IntEnum):
    CALM = 0
    FIRST_WARNING = 1
    LAST_WARNING = 2


def grace(allowance: timedelta) -> timedelta:
    """How long after a warning is sent a player can first be timed out."""
    return min(allowance / 10, LONGEST_GRACE)


def stage(allowance: timedelta, left: timedelta) -> Stage:
    return Stage(sum(left <= threshold for threshold in _thresholds(allowance)))


def until_next_stage(allowance: timedelta, left: timedelta) -> timedelta:
    """The running time until the next warning or, after the last, the deadline."""
    return left - next((threshold for threshold in _thresholds(allowance) if threshold < left), NO_TIME)


def _thresholds(allowance: timedelta) -> tuple[timedelta, timedelta]:
    return allowance / 4, grace(allowance)
