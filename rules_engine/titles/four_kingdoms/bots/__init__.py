"""The bots of Four Kingdoms. `normal` and `hard` are one search at two budgets."""

from dataclasses import dataclass
from random import Random

from rules_engine.bots.budget import HARD_SECONDS, NORMAL_SECONDS, Budget
from rules_engine.protocol import Moves
from rules_engine.titles.four_kingdoms.bots.beginner import easy
from rules_engine.titles.four_kingdoms.bots.ploys import ploy
from rules_engine.titles.four_kingdoms.bots.search import values
from rules_engine.titles.four_kingdoms.bots.trials import shortlist
from rules_engine.titles.four_kingdoms.thief import ASIDES
from rules_engine.titles.four_kingdoms.view import View

__all__ = ["Searcher", "appraise", "easy", "hard", "normal"]

_CLEARLY_BETTER_GOLD = 0.5
# In standard errors. A review needs to know how bad a poor move is, where play needs only to avoid it.
_SURE_TO_PLAY, _SURE_TO_REVIEW = 3.0, 12.0
_REVIEW = Budget(work=200_000, seconds=HARD_SECONDS)


@dataclass(frozen=True, slots=True)
class Searcher:
    """A strategy. Its work is counted in cards rolled out."""

    budget: Budget

    def __call__(self, view: View, moves: Moves, rng: Random) -> str:
        if aside := ploy(view, moves, rng):
            return aside
        found = values(view, shortlist(view, _in_turn(moves)), rng, self.budget, _SURE_TO_PLAY)
        return max(found, key=found.__getitem__)


normal = Searcher(Budget(work=3_000, seconds=NORMAL_SECONDS))
hard = Searcher(Budget(work=48_000, seconds=HARD_SECONDS))


def appraise(view: View, moves: Moves, rng: Random) -> dict[str, float]:
    """Each move but the asides, at 0 for the best and -1 for one that is half a gold worse."""
    found = values(view, _in_turn(moves), rng, _REVIEW, _SURE_TO_REVIEW)
    return {move: found[move] / _CLEARLY_BETTER_GOLD for move in _in_turn(moves)}


def _in_turn(moves: Moves) -> list[str]:
    return [move for move in moves if move not in ASIDES]
