"""The terms of the daily deals, their calendar, and the result that a player can share."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

from games.domain.refusals import NotFound

GAME = "four-kingdoms-match"
OPTIONS = {"laps": "2"}
PLAYERS = 4
ROUNDS = 8
# The level of the player's partner and opponents.
BOT_LEVEL = "hard"
# A day that nobody played can still be opened for this long, so that a new site has days for guests.
KEPT_UNPLAYED = 7
# A month's table adds up this many of each player's days, so that a few days away cost nothing.
BEST_DAYS = 20
DAY = timedelta(days=1)
BARS = "▁▂▃▄▅▆▇█"


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def next_month(first: date) -> date:
    return (first + 31 * DAY).replace(day=1)


def parse_day(text: str) -> date:
    return _parsed(text, "A day is written as year, month and day, such as 2030-01-07.")


def parse_month(text: str) -> date:
    """The month's first day."""
    return _parsed(f"{text}-01", "A month is written as year and month, such as 2030-01.")


def _parsed(text: str, advice: str) -> date:
    try:
        # Python also reads other forms, which would give one day several addresses.
        return date.fromisoformat(text if re.fullmatch(r"2[0-9]{3}-[0-9]{2}-[0-9]{2}", text) else "")
    except ValueError:
        raise NotFound(advice) from None


def bars(shares: Iterable[Fraction | None]) -> str:
    """A bar for each round, the taller the better, and a dot for one that is unfinished.

    >>> bars([Fraction(0), Fraction(1, 2), None, Fraction(1)])
    '▁▅·█'
    """
    return "".join("·" if share is None else BARS[round(share * (len(BARS) - 1))] for share in shares)
