"""The mixed strategy for one trick with three or four seats.

With more than two seats no strategy is safe against all the others, so this uses smoothed fictitious play.
"""

from collections.abc import Sequence
from math import exp, prod

from rules_engine.titles.suit_game.bots.duel import Hand
from rules_engine.titles.suit_game.state import COURT_CARDS, LOW_CARDS, RANKS

LOWS = len(LOW_CARDS)
FIRST_COURT = len(RANKS) - len(COURT_CARDS)
# A card that is kept may win a pot later, so its chance of winning a trick is weighted by this factor.
KEEPING = 1.25
# How strongly a gain of one card sways the choice (the softmax's inverse temperature), and the share of the
# others' play that is assumed to be random.
KEENNESS = 6.0
CARELESS = 0.6

# The probability that a seat plays each rank.
Spread = list[float]


def gains(hands: Sequence[Hand], pot: int, rounds: int) -> list[list[float]]:
    """For each card of each seat, the expected gain in cards from playing it now rather than later.

    In each of `rounds` iterations, every seat responds to the average of the others' strategies so far. That
    allows for the others competing for the pot too.
    """
    careless = [_spread(hand, [1 / len(hand)] * len(hand)) for hand in hands]
    later = [_chances(careless, seat, hand) for seat, hand in enumerate(hands)]
    forecasts, found = careless, later
    for done in range(rounds):
        found = [
            [
                (len(hands) + pot) * now - len(hands) * KEEPING * kept
                for now, kept in zip(_chances(forecasts, seat, hand), later[seat], strict=True)
            ]
            for seat, hand in enumerate(hands)
        ]
        forecasts = [
            _blend(forecast, _blend(_spread(hand, mix(own)), plain, CARELESS), 1 / (done + 2))
            for hand, own, plain, forecast in zip(hands, found, careless, forecasts, strict=True)
        ]
    return found


def mix(own_gains: Sequence[float]) -> list[float]:
    most = max(own_gains)
    weights = [exp(KEENNESS * (gain - most)) for gain in own_gains]
    total = sum(weights)
    return [weight / total for weight in weights]


def chance_to_win(card: int, others: Sequence[Spread]) -> float:
    if card >= FIRST_COURT:
        return prod(sum(other[LOWS:card]) for other in others)
    below_or_court = prod(sum(other[:card]) + sum(other[FIRST_COURT:]) for other in others)
    if card < LOWS:
        return below_or_court
    # A middle card loses to a court card unless somebody plays a low one.
    without_lows = prod(sum(other[LOWS:card]) + sum(other[FIRST_COURT:]) for other in others)
    return below_or_court - without_lows + prod(sum(other[LOWS:card]) for other in others)


def _chances(spreads: list[Spread], seat: int, hand: Hand) -> list[float]:
    others = spreads[:seat] + spreads[seat + 1 :]
    return [chance_to_win(card, others) for card in hand]


def _spread(hand: Hand, weights: Sequence[float]) -> Spread:
    by_card = dict(zip(hand, weights, strict=True))
    return [by_card.get(card, 0.0) for card in range(len(RANKS))]


def _blend(first: Spread, second: Spread, part: float) -> Spread:
    return [a + part * (b - a) for a, b in zip(first, second, strict=True)]
