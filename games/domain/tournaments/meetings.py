"""Who meets whom, how it ended, and what that is worth."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

WIN, SHARED_WIN = 2, 1
# One entrant or, where partners change, two.
Side = tuple[int, ...]


class Result(StrEnum):
    HOME = "home"
    AWAY = "away"
    SHARED = "shared"
    # Neither side stayed to the end.
    NEITHER = "neither"
    VOID = "void"


@dataclass(frozen=True)
class Meeting:
    """A fixture. The home side has seat 0. With no away side it is a bye, and is made with its result."""

    round: int
    home: Side
    away: Side = ()
    result: Result | None = None
    # Entrants who did not stay to the end. They score nothing, even if their partner wins.
    absent: frozenset[int] = frozenset()
    # Whether the result came from a table.
    played: bool = False
    # In duplicate, the home side's percentage against those who held its cards.
    share: float | None = None
    # 1 for a cup's replay.
    leg: int = 0

    @property
    def entrants(self) -> Side:
        return self.home + self.away

    def opponents(self, entrant: int) -> Side:
        return self.away if entrant in self.home else self.home

    def points(self, entrant: int) -> int:
        if entrant in self.absent:
            return 0
        if self.result is Result.SHARED:
            return SHARED_WIN
        return WIN if self.result is (Result.HOME if entrant in self.home else Result.AWAY) else 0


def by_default(home_is_there: bool, away_is_there: bool) -> Result | None:
    """The result if a side is missing, or None if both are there."""
    if home_is_there:
        return None if away_is_there else Result.HOME
    return Result.AWAY if away_is_there else Result.NEITHER


def of_table(sides: Sequence[Sequence[int]], winners: Collection[int], gone: Collection[int]) -> Result:
    """The result of a finished table. A side whose people have all gone loses, whatever its stand-ins did."""
    home, away = (any(seat not in gone for seat in side) for side in sides)
    if result := by_default(home, away):
        return result
    home, away = (any(seat in winners for seat in side) for side in sides)
    return by_default(home, away) or Result.SHARED


def of_share(share: float) -> Result:
    """In duplicate, the side that did better than half of those who held its cards wins."""
    return Result.SHARED if abs(share - 50) < 1e-6 else Result.HOME if share > 50 else Result.AWAY
