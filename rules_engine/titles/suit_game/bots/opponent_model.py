"""Reading the other side of a duel: is it careless, a creature of habit, or answering my mix shrewdly?"""

from collections.abc import Callable, Sequence
from math import exp
from statistics import pstdev

from rules_engine.titles.suit_game.bots.duel import SIGN, Duel

Mix = Sequence[float]
# Given the duel and my last card, how much the habit likes a card. It plays the one that it likes most.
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
# A shrewd side tells cards apart by this many standard deviations of their worth, or this much chance.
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
    """It favours the cards that leave my mix the least chance."""
    least, grain = min(my_chances), max(FINEST, DISCERNMENT * pstdev(my_chances))
    return _shares([exp((least - chance) / grain) for chance in my_chances])


def updated(beliefs: Mix, mixes: Sequence[Mix], column: int) -> Mix:
    """Bayes's rule, given each kind of player's mix and the card that came."""
    return _shares([belief * mix[column] for belief, mix in zip(beliefs, mixes, strict=True)])


def _shares(weights: Sequence[float]) -> Mix:
    total = sum(weights)
    return [weight / total for weight in weights]
