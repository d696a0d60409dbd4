"""The bots of Four Kingdoms. `normal` and `hard` are one search at two budgets."""

from functools import partial
from random import Random

from rules_engine.bots.budget import HARD_SECONDS, NORMAL_SECONDS, Budget
from rules_engine.protocol import Moves
from rules_engine.titles.four_kingdoms.bots.beginner import easy
from rules_engine.titles.four_kingdoms.bots.ploys import ploy
from rules_engine.titles.four_kingdoms.bots.search import Search, values
from rules_engine.titles.four_kingdoms.bots.trials import shortlist
from rules_engine.titles.four_kingdoms.thief import ASIDES
from rules_engine.titles.four_kingdoms.view import View

__all__ = ["HARD", "NORMAL", "appraise", "choose", "easy", "hard", "normal"]

NORMAL = Search(Budget(work=5_000, seconds=NORMAL_SECONDS))
HARD = Search(Budget(work=48_000, seconds=HARD_SECONDS))
# A review needs to know how bad a poor move is, where play needs only to avoid it.
_REVIEW = Search(Budget(work=240_000, seconds=HARD_SECONDS), sureness=12.0)
_CLEARLY_BETTER_GOLD = 0.5


def choose(search: Search, view: View, moves: Moves, rng: Random) -> str:
    if aside := ploy(view, moves, rng):
        return aside
    found = values(view, shortlist(view, _in_turn(moves)), rng, search)
    return max(found, key=found.__getitem__)


normal = partial(choose, NORMAL)
hard = partial(choose, HARD)


def appraise(view: View, moves: Moves, rng: Random) -> dict[str, float]:
    """Each move but the asides, at 0 for the best and -1 for one that is half a gold worse."""
    found = values(view, _in_turn(moves), rng, _REVIEW)
    return {move: found[move] / _CLEARLY_BETTER_GOLD for move in _in_turn(moves)}


def _in_turn(moves: Moves) -> list[str]:
    return [move for move in moves if move not in ASIDES]
