"""A Bayesian model of the opponent in a two-seat game.

The opponent is one of these types: *careless* (plays at random), *shrewd* (plays near the best response to my
mix), or a follower of one of the fixed `HABITS`.
"""

from collections.abc import Callable, Sequence
from math import exp
from statistics import pstdev

from rules_engine.titles.suit_game.bots.duel import SIGN, Duel

Mix = Sequence[float]
# Scores one of the opponent's cards, given the position and my last card. A habit plays its highest-scoring
# card.
Habit = Callable[[Duel, int | None, int], int]

HABITS: tuple[Habit, ...] = (
    lambda duel, last, card: -card,
    lambda duel, last, card: card,
    lambda duel, last, card: sum(SIGN[mine][card] for mine in duel.mine),
    lambda duel, last, card: sum(SIGN[card][mine] for mine in duel.mine),
    lambda duel, last, card: card == last,
    lambda duel, last, card: last is not None and card == last + 1,
)
# Beliefs are in this order: careless, shrewd, and each habit.
PRIOR = (0.932, 0.05, *(0.003,) * len(HABITS))
# How often a habit is broken.
LAPSES = 0.25
# The softmax temperature of a shrewd opponent is DISCERNMENT standard deviations of its cards' chances of
# winning, and at least FINEST.
DISCERNMENT = 0.6
FINEST = 0.002


def habitual_mixes(duel: Duel, last: int | None) -> list[Mix]:
    mixes: list[Mix] = []
    for habit in HABITS:
        likings = [habit(duel, last, card) for card in duel.theirs]
        most = max(likings)
        keenness = (1 - LAPSES) / likings.count(most)
        mixes.append([keenness * (liking == most) + LAPSES / len(likings) for liking in likings])
    return mixes


def shrewd_mix(my_chances: Sequence[float]) -> Mix:
    """A shrewd opponent's mix. It favours the cards that leave me the lowest chance of winning."""
    least, grain = min(my_chances), max(FINEST, DISCERNMENT * pstdev(my_chances))
    return _shares([exp((least - chance) / grain) for chance in my_chances])


def updated(beliefs: Mix, mixes: Sequence[Mix], column: int) -> Mix:
    """Update the beliefs by Bayes's rule, given each type's mix and the card that the opponent played."""
    return _shares([belief * mix[column] for belief, mix in zip(beliefs, mixes, strict=True)])


def _shares(weights: Sequence[float]) -> Mix:
    total = sum(weights)
    return [weight / total for weight in weights]
