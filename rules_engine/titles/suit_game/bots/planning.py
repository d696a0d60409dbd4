"""The mixed strategy for one two-seat trick: an equilibrium, shifted to exploit the opponent model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from statistics import fmean

from rules_engine.bots import matrix
from rules_engine.titles.suit_game.bots import opponent_model
from rules_engine.titles.suit_game.bots.duel import Duel, Payoffs, exact_payoffs
from rules_engine.titles.suit_game.bots.estimates import Estimates, estimates
from rules_engine.titles.suit_game.bots.opponent_model import Mix

# Each trick so far: my card and theirs.
History = tuple[tuple[int, int], ...]

# Where the game is solved exactly, the forecast gets only enough weight to choose between equilibria.
TIE_BREAK = 1e-6


@dataclass(frozen=True, slots=True)
class Style:
    solved_tricks: int
    # The weight given to the forecast of the opponent's play, against assuming its best reply. `pot_lean`
    # applies when there is a pot.
    lean: float
    pot_lean: float
    # How often an opponent who otherwise plays at random plays its highest card for a pot.
    grabbing: float
    learns: bool


@dataclass(frozen=True, slots=True)
class Plan:
    duel: Duel
    payoffs: Payoffs
    mix: Mix
    # For each type of opponent: the probability that this opponent is of that type, and the mix it would play
    # now.
    beliefs: Mix
    their_mixes: Sequence[Mix]


@lru_cache(maxsize=256)
def plan(style: Style, history: History) -> Plan:
    duel, beliefs = _situation(style, history)
    solved = len(duel.mine) <= style.solved_tricks
    chances = Estimates(*[exact_payoffs(duel)] * 2) if solved else estimates(duel)
    habitual = opponent_model.habitual_mixes(duel, history[-1][0] if history else None)
    trusts, forecasts = _forecast(style, duel, chances, beliefs, habitual)
    lean = TIE_BREAK if solved else style.pot_lean if duel.pot else style.lean
    payoffs = chances.against_best
    leaning = [
        [(1 - lean * trusts) * payoff + lean * forecast for payoff in row]
        for row, forecast in zip(payoffs, forecasts, strict=True)
    ]
    mix = matrix.solve(leaning).rows
    careless = [1 / len(mix)] * len(mix)
    shrewd = opponent_model.shrewd_mix([dot(mix, column) for column in zip(*payoffs, strict=True)])
    return Plan(duel, payoffs, mix, beliefs, (careless, shrewd, *habitual))


def _situation(style: Style, history: History) -> tuple[Duel, Mix]:
    if not history:
        return Duel(), opponent_model.PRIOR
    before, (mine, theirs) = plan(style, history[:-1]), history[-1]
    column = before.duel.theirs.index(theirs)
    duel = before.duel.after(before.duel.mine.index(mine), column)
    # People play differently when there is a pot, so such a trick says nothing about their habits.
    if before.duel.pot or not style.learns:
        return duel, before.beliefs
    return duel, opponent_model.updated(before.beliefs, before.their_mixes, column)


def _forecast(
    style: Style, duel: Duel, chances: Estimates, beliefs: Mix, habitual: Sequence[Mix]
) -> tuple[float, list[float]]:
    """The probability that the opponent is predictable now, and each card's chance of winning times that."""
    careless, shrewd, *habits = beliefs
    rows = zip(chances.against_best, map(fmean, chances.against_random), strict=True)
    if duel.pot:
        return careless, [careless * (mean + style.grabbing * (row[-1] - mean)) for row, mean in rows]
    by_habit = [dot(habits, column) for column in zip(*habitual, strict=True)]
    return 1 - shrewd, [careless * mean + dot(by_habit, row) for row, mean in rows]


def dot(weights: Sequence[float], values: Sequence[float]) -> float:
    return float(sum(map(mul, weights, values)))
