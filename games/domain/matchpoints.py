"""Duplicate scoring: a result counts only against the others that were made with the same cards.

Shares are exact fractions from 0 to 1, so that ties are ties.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

Who = TypeVar("Who", bound=Hashable)


def shares(results: Mapping[Who, int]) -> dict[Who, Fraction]:
    """One round: 1 for each result beaten and a half for each tied, out of the most that could be had.

    A result with nothing to compare it to gets a half.

    >>> shares({"north": 4, "east": 4, "west": -2})
    {'north': Fraction(3, 4), 'east': Fraction(3, 4), 'west': Fraction(0, 1)}
    """
    ordered, others = sorted(results.values()), len(results) - 1
    if not others:
        return dict.fromkeys(results, Fraction(1, 2))
    # In half points: the two bisections count a lower result twice and an equal one once. The 1 is itself.
    worth = {
        result: Fraction(bisect_left(ordered, result) + bisect_right(ordered, result) - 1, 2 * others)
        for result in set(ordered)
    }
    return {who: worth[result] for who, result in results.items()}


def overall(rounds: Sequence[Mapping[Who, int]]) -> dict[Who, Fraction]:
    """The mean share over all the rounds. A round that someone lacks scores nothing for them."""
    totals: dict[Who, Fraction] = {}
    for results in rounds:
        for who, share in shares(results).items():
            totals[who] = totals.get(who, Fraction(0)) + share
    return {who: total / len(rounds) for who, total in totals.items()}


def places(scores: Mapping[Who, Fraction]) -> dict[Who, int]:
    """Each one's place, best first. Equal scores share a place, and the next is skipped: 1, 2, 2, 4."""
    first_with: dict[Fraction, int] = {}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return {who: first_with.setdefault(scores[who], place) for place, who in enumerate(ranked, 1)}


def percent(share: Fraction) -> float:
    """To one decimal place, as pages and the API show it."""
    return float(round(share * 100, 1))
