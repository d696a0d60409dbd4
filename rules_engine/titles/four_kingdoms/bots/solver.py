"""A double-dummy solver: the exact value of a deal's last battles, with every hand visible."""

from collections.abc import Mapping
from math import inf

from rules_engine.titles.four_kingdoms.bots.field import Field, Follower, Spot
from rules_engine.titles.four_kingdoms.bots.rollouts import last_battle


def solve(field: Field, spot: Spot, hands: list[int], payoffs: Mapping[int, float], seat: int) -> float:
    """The payoff that the seat's side can force against all other seats together, by alpha-beta."""
    battles, followers, units = field.ranking.battles, field.followers, field.units
    own = units[seat]

    def search(
        waiting: tuple[Follower, ...], led: int, best: int, winner: int, tally: int, low: float, high: float
    ) -> float:
        if waiting:
            mover = waiting[0][0]
            hand = hands[mover]
            kin, beats = battles[led]
            legal, beaters, later = hand & kin or hand, beats[best], waiting[1:]
        else:
            mover = winner
            legal = hand = hands[mover]
            if not hand & hand - 1:
                return payoffs[tally + last_battle(field, winner, hands) if hand else tally]
            beaters, later = hand, followers[mover]
        while legal and low < high:
            card = legal & -legal
            legal ^= card
            hands[mover] = hand ^ card
            top, taker = (card, mover) if card & beaters else (best, winner)
            won = tally if later else tally + units[taker]
            value = search(later, led if waiting else card, top, taker, won, low, high)
            if units[mover] == own:
                low = value if value > low else low
            elif value < high:
                high = value
        hands[mover] = hand
        return low if units[mover] == own else high

    return search(spot.waiting, spot.led, spot.best, spot.winner, spot.tally, -inf, inf)
