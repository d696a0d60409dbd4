"""The two-seat Suit Game with carried ties, as a matrix game for each trick, and its exact solution."""

from functools import lru_cache
from typing import NamedTuple

from rules_engine.bots import matrix
from rules_engine.titles.suit_game.rules import highest
from rules_engine.titles.suit_game.state import RANKS

# A card is represented by its index in RANKS. SIGN[mine][theirs] is 1 for a win, -1 for a loss and 0 for a
# tie.
SIGN = tuple(tuple((0 in highest((a, b))) - (1 in highest((a, b))) for b in RANKS) for a in RANKS)
# The number of cards in a trick.
TRICK = 2

Hand = tuple[int, ...]
# My share of the win after each pair of cards: mine by row, and theirs by column.
Payoffs = list[list[float]]


class Duel(NamedTuple):
    mine: Hand = tuple(range(len(RANKS)))
    theirs: Hand = tuple(range(len(RANKS)))
    lead: int = 0
    pot: int = 0

    def after(self, row: int, column: int) -> "Duel":
        mine, theirs, lead, pot = self
        sign = SIGN[mine[row]][theirs[column]]
        return Duel(
            mine[:row] + mine[row + 1 :],
            theirs[:column] + theirs[column + 1 :],
            lead + sign * (pot + TRICK),
            0 if sign else pot + TRICK,
        )


@lru_cache(maxsize=4096)
def exact_value(duel: Duel) -> float:
    """My share of the win, if both sides play perfectly."""
    lead, stake = duel.lead, duel.pot + TRICK * len(duel.mine)
    if len(duel.mine) == 1:
        lead += SIGN[duel.mine[0]][duel.theirs[0]] * stake
    elif duel.mine and abs(lead) <= stake:
        return matrix.value(exact_payoffs(duel))
    return (lead > 0) + (lead == 0) / 2


def exact_payoffs(duel: Duel) -> Payoffs:
    places = range(len(duel.mine))
    return [[exact_value(duel.after(row, column)) for column in places] for row in places]
