"""Estimates the chance of winning a two-seat game that has too many tricks left to solve exactly.

If either side plays at random, the remaining cards are paired at random. The final margin is then roughly
normal, with a mean and variance that follow from the two hands. Pots are the exception: they favour the side
whose best remaining card is stronger.
"""

from math import erf, sqrt
from typing import NamedTuple

from rules_engine.titles.suit_game.bots.duel import SIGN, TRICK, Duel, Payoffs

# The share of the best card's advantage that is realised in a pot, when the opponent expects that card.
EXPECTED_EDGE = 0.3
# Future ties increase the margin's variance. It is multiplied by WIDENING, and LEAST_VARIANCE is added.
WIDENING = 1.1
LEAST_VARIANCE = 0.7


class Estimates(NamedTuple):
    against_best: Payoffs
    against_random: Payoffs


class _Margins:
    """Each card's wins minus losses against the other hand, after that hand has played one card."""

    def __init__(self, each: list[int]) -> None:
        self.each = each
        self._second, self._best = sorted(each)[-2:]
        self._squares = sum(margin**2 for margin in each)

    def without(self, place: int) -> tuple[int, int]:
        """The best margin and the sum of squares, once this card has gone too."""
        gone = self.each[place]
        return self._second if gone == self._best else self._best, self._squares - gone**2


def estimates(duel: Duel) -> Estimates:
    """The chance of winning after each pair of cards. Each hand must have at least three cards."""
    signs = [[SIGN[card][other] for other in duel.theirs] for card in duel.mine]
    by_row, by_column = list(map(sum, signs)), list(map(sum, zip(*signs, strict=True)))
    places, left, whole = range(len(signs)), len(signs) - 1, sum(by_row)
    mine = [_Margins([by_row[row] - signs[row][column] for row in places]) for column in places]
    theirs = [_Margins([signs[row][column] - by_column[column] for column in places]) for row in places]
    shared = len(set(duel.mine) & set(duel.theirs))

    def chances(row: int, column: int) -> tuple[float, float]:
        sign, stake = signs[row][column], duel.pot + TRICK
        pot = 0 if sign else stake
        ties = shared - (duel.mine[row] in duel.theirs) - (duel.theirs[column] in duel.mine) + (not sign)
        (best, squares), (their_best, their_squares) = mine[column].without(row), theirs[row].without(column)
        mean = (whole - by_row[row] - by_column[column] + sign) / left**2
        # Hoeffding's variance for a sum over a random pairing.
        variance = (left**2 * (1 + mean**2) - ties - (squares + their_squares) / left) / (left - 1)
        scale = sqrt(2 * (TRICK**2 * WIDENING * variance + pot * (pot + TRICK) + LEAST_VARIANCE))
        margin = duel.lead + sign * stake + TRICK * left * mean
        # A tie in the last trick makes no pot.
        pots = pot + TRICK * ties * (left - 1) / left**2
        edge = mean + EXPECTED_EDGE * ((best - their_best) / left - 2 * mean)
        return (1 + erf((margin + pots * edge) / scale)) / 2, (
            1 + erf((margin + pots * best / left) / scale)
        ) / 2

    both = [[chances(row, column) for column in places] for row in places]
    return Estimates([[pair[0] for pair in row] for row in both], [[pair[1] for pair in row] for row in both])
