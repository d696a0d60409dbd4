"""A model of how players bid (pass, crown, revolt or plague), on plain masks.

It is used to judge the bids already made, and to simulate the rest of the bidding in a sampled deal.
"""

from rules_engine.titles.four_kingdoms.bots.bitmasks import LOWER, PLAIN, SPLIT, ranking
from rules_engine.titles.four_kingdoms.bots.field import Field, field_of
from rules_engine.titles.four_kingdoms.bots.worth import (
    TO_CROWN,
    TO_CRUSADE,
    TO_KEEP_FROM_CAST_OFFS,
    TO_KEEP_FROM_PLAGUE,
)
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, KINGDOMS
from rules_engine.titles.four_kingdoms.state import side_of
from rules_engine.titles.four_kingdoms.view import View


class Bidding:
    """The bidding of one round. A *turn* counts from 0 at the first bidder, and on through both passes."""

    def __init__(self, view: View) -> None:
        self._view = view
        players, dealer = view.players, view.dealer
        offered = KINGDOM_OF[view.face_up]
        others: tuple[str | None, ...] = tuple(kingdom for kingdom in KINGDOMS if kingdom != offered)
        self.seats = [(dealer + 1 + turn) % players for turn in range(2 * players)]
        self.last_turn = len(self.seats) - 1
        forced = (*others, None) if view.options.revolt else others
        choices = [(offered,)] * players + [others] * (players - 1) + [forced]
        self._choices = [[(royals, *ranking(royals).worths) for royals in choice] for choice in choices]
        # What the face-up card adds to the worth of each turn's hand.
        gift = ranking(offered).worth(PLAIN[view.face_up])
        shares = dict.fromkeys(side_of(dealer, players), 0.5) | {dealer: 1.0}
        self._gifts = [gift * shares.get(seat, -0.5) for seat in self.seats[:players]] + [0.0] * players

    def prospect(self, turn: int, hand: int, royals: str | None) -> float:
        """The battles that the hand should win with these royals, allowing for who gets the face-up card."""
        return ranking(royals).worth(hand) + self._gifts[turn]

    def best(self, turn: int, hand: int) -> tuple[float, str | None]:
        """The highest prospect that the hand can bid for on this turn, and the royals that give it."""
        most, choice = -1.0, None
        for royals, lower, upper in self._choices[turn]:
            if (worth := lower[hand & LOWER] + upper[hand >> SPLIT]) > most:
                most, choice = worth, royals
        return most + self._gifts[turn], choice

    def finish(self, turn: int, hands: list[int], deck: int, plagued: tuple[int, ...]) -> tuple[Field, bool]:
        """Simulate the bidding from `turn` on. Return the resulting `Field`, and whether it was the first
        pass.

        A simulated Plague modifies `hands`.
        """
        players, options = self._view.players, self._view.options
        while True:
            seat = self.seats[turn]
            prospect, royals = self.best(turn, hands[seat])
            if prospect < TO_CROWN[players] and options.plague and seat not in plagued:
                enough = TO_KEEP_FROM_CAST_OFFS if plagued else TO_KEEP_FROM_PLAGUE
                if prospect - self._gifts[turn] < enough[players]:
                    given_up = ranking(royals).weakest(hands[seat], self._view.deck_size)
                    hands[seat] ^= given_up | deck
                    deck, plagued = given_up, (*plagued, seat)
                    continue
            if prospect >= TO_CROWN[players] or turn == self.last_turn:
                crusade = options.crusade and prospect >= TO_CRUSADE
                return field_of(players, royals, seat, crusade), turn < players
            turn += 1
