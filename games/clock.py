"""Clock arithmetic. Pure: every time is passed in."""

from dataclasses import dataclass
from datetime import datetime, timedelta

DEFAULT_SECONDS = 3 * 24 * 3600
LONGEST_SECONDS = 365 * 24 * 3600
LONGEST_GRACE = timedelta(hours=12)


@dataclass(frozen=True)
class Clock:
    per_move: int = DEFAULT_SECONDS

    @property
    def length(self) -> timedelta:
        return timedelta(seconds=self.per_move)

    @property
    def grace(self) -> timedelta:
        """How long a warning must have been out before a timeout can fall."""
        return min(self.length / 10, LONGEST_GRACE)

    def nudge_at(self, deadline: datetime) -> datetime:
        return deadline - self.length / 4

    def fair_deadline(self, deadline: datetime, warned_at: datetime) -> datetime:
        return max(deadline, warned_at + self.grace)
