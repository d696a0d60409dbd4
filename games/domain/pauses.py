"""How long a table may be paused, and a pause that its players have yet to agree on."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

LONGEST_DAYS = 30
# All of a table's pauses by agreement together. Others are waiting for a fixture or a challenge.
AGREED_DAYS, AGREED_DAYS_IN_COMPETITION = 30, 7
# All the pauses and time that an organiser can grant at a table where they play.
OWN_TABLE_DAYS = 30
OFFER_LASTS = timedelta(days=3)


@dataclass(frozen=True)
class Offer:
    days: int
    reason: str
    # The seats that have agreed, starting with the one that asked.
    agreed: tuple[int, ...]
    made_at: datetime

    def stored(self) -> dict[str, Any]:
        return vars(self) | {"agreed": list(self.agreed), "made_at": self.made_at.isoformat()}


def open_offer(stored: dict[str, Any] | None, now: datetime) -> Offer | None:
    if stored is None:
        return None
    made_at = datetime.fromisoformat(stored["made_at"])
    offer = Offer(stored["days"], stored["reason"], tuple(stored["agreed"]), made_at)
    return offer if now < made_at + OFFER_LASTS else None
