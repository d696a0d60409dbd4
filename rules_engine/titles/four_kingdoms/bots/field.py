"""A fast model of a round's battles (tricks) on ranked masks, for search.

`Field` holds what stays fixed once a kingdom is crowned, and `Spot` what changes with each card.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rules_engine.titles.four_kingdoms.bots.bitmasks import EVERY_CARD, Ranking, ranking
from rules_engine.titles.four_kingdoms.state import left_of, partner_of, side_of

# A seat that plays after the leader: (seat, its side's tally unit, whether no opponent plays after it).
Follower = tuple[int, int, bool]
_TALLY_BITS = 3


class Spot(NamedTuple):
    """The public state of play at one moment. Cards are single bits of a ranked mask."""

    # The seats yet to play to this battle. If there are none, `winner` leads the next.
    waiting: tuple[Follower, ...]
    led: int
    best: int
    winner: int
    # The cards that have been neither played nor turned down.
    live: int
    # The battles won by every side, packed into one integer with `_TALLY_BITS` bits for each side.
    tally: int

    @property
    def turn(self) -> int:
        return self.waiting[0][0] if self.waiting else self.winner


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    """What is fixed for the rest of the round: the royals, crowner, sides and order of play."""

    ranking: Ranking
    crowner: int
    sitting_out: int | None
    # For each seat, the amount added to `Spot.tally` when it wins a battle. Partners share a unit.
    units: tuple[int, ...]
    # For each leader, the seats that follow it, in order of play.
    followers: tuple[tuple[Follower, ...], ...]

    def opening(self, dealer: int, turned_down: int = 0) -> Spot:
        leader = left_of(dealer, len(self.units), self.sitting_out)
        return Spot((), 0, 0, leader, EVERY_CARD ^ turned_down, 0)

    def playable(self, spot: Spot, hand: int) -> int:
        return (hand & self.ranking.battles[spot.led][0] or hand) if spot.waiting else hand

    def after(self, spot: Spot, card: int) -> Spot:
        waiting, led, best, winner, live, tally = spot
        if not waiting:
            return Spot(self.followers[winner], card, card, winner, live ^ card, tally)
        if card & self.ranking.battles[led][1][best]:
            best, winner = card, waiting[0][0]
        if len(waiting) == 1:
            tally += self.units[winner]
        return Spot(waiting[1:], led, best, winner, live ^ card, tally)

    def battles_won(self, tally: int) -> tuple[int, ...]:
        """By seat, with all of a team's battles counted to its first seat."""
        return tuple((tally >> _TALLY_BITS * seat) % (1 << _TALLY_BITS) for seat in range(len(self.units)))


@cache
def field_of(players: int, royals: str | None, crowner: int, crusade: bool) -> Field:
    sitting_out = partner_of(crowner) if crusade else None
    units = tuple(1 << _TALLY_BITS * side_of(seat, players)[0] for seat in range(players))

    def followers(leader: int) -> tuple[Follower, ...]:
        seats = [seat % players for seat in range(leader + 1, leader + players)]
        seats = [seat for seat in seats if seat != sitting_out]
        return tuple(
            (seat, units[seat], all(units[later] == units[seat] for later in seats[place:]))
            for place, seat in enumerate(seats)
        )

    return Field(ranking(royals), crowner, sitting_out, units, tuple(map(followers, range(players))))
