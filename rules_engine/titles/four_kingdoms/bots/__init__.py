"""The bots of Four Kingdoms. `normal` and `hard` run the same search with different budgets.

The search is determinized Monte Carlo. It samples the hidden cards (`determinization`, weighted by
`inference`), plays each move out in every sampled deal (`trials`, `rollouts`, `solver`), and compares the
average payoffs (`search`).
"""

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
# Play only has to avoid a poor move. A review has to measure how poor it is, so it samples for longer.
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
    """The value of each move, asides left out: 0 for the best, and -1 for every half a gold worse."""
    found = values(view, _in_turn(moves), rng, _REVIEW)
    return {move: found[move] / _CLEARLY_BETTER_GOLD for move in _in_turn(moves)}


def _in_turn(moves: Moves) -> list[str]:
    return [move for move in moves if move not in ASIDES]
