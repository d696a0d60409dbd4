"""Exact probabilities of winning John O' Groats, computed on first use."""

from fractions import Fraction
from functools import cache

from rules_engine.titles.john_o_groats.rules import FACES, State, without_one


def mover_loses(cards_left: tuple[int, ...]) -> Fraction:
    # The numbers are interchangeable, so sorting leaves only 924 positions to remember.
    return _mover_loses(tuple(sorted(cards_left)))


@cache
def _mover_loses(cards_left: tuple[int, ...]) -> Fraction:
    after_each_roll = (
        1 - mover_loses(without_one(cards_left, number)) if count else 1
        for number, count in enumerate(cards_left, 1)
    )
    return Fraction(sum(after_each_roll), FACES)


def wins(state: State, seat: int) -> Fraction:
    if state.loser is not None:
        return Fraction(seat != state.loser)
    loses = mover_loses(state.cards_left)
    return 1 - loses if seat == state.to_move else loses
