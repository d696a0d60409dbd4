"""Monte Carlo search: plays every move out in the same sampled deals, and drops moves that fall behind.

Using the same deals for all moves cancels most of the luck. This is a racing algorithm: the budget goes to
the moves that could still be best.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random

from rules_engine.bots.budget import Budget
from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.determinization import imagined_deals
from rules_engine.titles.four_kingdoms.bots.trials import trials
from rules_engine.titles.four_kingdoms.view import View

# Sampling a deal takes about as long as rolling out this many cards.
_DEAL_WORK = 200
_SMALLEST_BATCH = 4
# Gold added to the total of the rollout policy's own card, so that one or two lucky deals cannot displace it.
_HEAD_START = 1.5
# Added to the sum of squared deviations (in gold squared), so that a few similar deals do not look like
# certainty.
_DOUBT = 4.0
# Two moves count as equal once they have had the same result in this many deals, times `sureness`.
_ALIKE_DEALS = 16


@dataclass(frozen=True, slots=True)
class Search:
    """The settings of a search. Its budget is counted in cards rolled out."""

    budget: Budget
    # A move is dropped when it is this many standard errors behind.
    sureness: float = 3.0
    # The exact solver is used from this many cards in hand. Three costs time and wins no more gold.
    solved_from: int = 2


def values(view: View, moves: Sequence[str], rng: Random, search: Search) -> dict[str, float]:
    """Each move's value in gold, relative to the best move, which is 0."""
    speaking, meter, sureness = Bidding(view), search.budget.start(), search.sureness
    on_trial = trials(view, speaking, moves, search.solved_from)
    deals = imagined_deals(view, speaking, rng)
    results = {move: [_HEAD_START * (move == on_trial.usual)] for move in moves}
    racing, tried = list(moves), 0
    # For each dropped move, the move that beat it and by how much.
    beaten: dict[str, tuple[str, float]] = {}
    while racing[1:]:
        cost = _DEAL_WORK + on_trial.work * len(racing)
        size = max(1, min(max(_SMALLEST_BATCH, tried // 4), meter.left // cost))
        batch = list(islice(deals, size))
        for move in racing:
            trial = on_trial.by_move[move]
            results[move] += [trial(hands, deck) for hands, deck in batch]
        tried += size
        spent = not meter.spend(size * cost)
        leader = max(racing, key=lambda move: sum(results[move]))
        for move in racing:
            lag, error = _lag(results[leader], results[move])
            alike = tried >= sureness * _ALIKE_DEALS and results[move][1:] == results[leader][1:]
            if move != leader and (spent or alike or lag > sureness * error):
                beaten[move] = leader, lag
        racing = [move for move in racing if move not in beaten]
    found = {racing[0]: 0.0}
    for move, (leader, lag) in reversed(beaten.items()):
        found[move] = found[leader] - lag
    return found


def _lag(leader: list[float], other: list[float]) -> tuple[float, float]:
    """How far `other` is behind on an average deal, and the standard error of that."""
    gaps = list(map(sub, leader, other))
    lag = sum(gaps) / len(gaps)
    spread = sum(map(mul, gaps, gaps)) - len(gaps) * lag**2
    return lag, sqrt(spread + _DOUBT) / len(gaps)
