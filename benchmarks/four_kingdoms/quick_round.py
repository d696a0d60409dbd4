"""One four-seat round without variations, on the bots' bitmasks, so that OpenSpiel's search runs fast."""

from collections.abc import Iterator
from random import Random

from rules_engine.titles.four_kingdoms.bots.bitmasks import PLAIN, each, plain
from rules_engine.titles.four_kingdoms.bots.field import Field, Spot, field_of
from rules_engine.titles.four_kingdoms.bots.inference import battles_so_far
from rules_engine.titles.four_kingdoms.cards import DECK, KINGDOM_OF, KINGDOMS
from rules_engine.titles.four_kingdoms.imagine import room_of, whereabouts
from rules_engine.titles.four_kingdoms.scatter import scatter
from rules_engine.titles.four_kingdoms.scoring import gold_won
from rules_engine.titles.four_kingdoms.state import Phase
from rules_engine.titles.four_kingdoms.view import View

SEATS = 4
# An action below PASS is a card's place in the ranking. Those above it crown each kingdom.
PASS = len(DECK)
ACTIONS = PASS + 1 + len(KINGDOMS)


class QuickRound:
    """Hands are plain masks until the crowning, and ranked after it."""

    def __init__(self, view: View, hands: list[int]) -> None:
        self.dealer, self.face_up, self.hands = view.dealer, view.face_up, hands
        self.passes, self.discarding = len(view.calls), view.phase is Phase.DISCARD
        self.heard = ""
        self.field: Field | None = None
        self.spot = Spot((), 0, 0, 0, 0, 0)

    @property
    def turn(self) -> int:
        if self.field is None:
            return (self.dealer + 1 + self.passes) % SEATS
        return self.dealer if self.discarding else self.spot.turn

    @property
    def over(self) -> bool:
        return not self.hands[self.turn]

    def actions(self) -> list[int]:
        if self.field is not None:
            return [
                card.bit_length() - 1 for card in each(self.field.playable(self.spot, self.hands[self.turn]))
            ]
        offered, first_pass = KINGDOM_OF[self.face_up], self.passes < SEATS
        crownings = [PASS + 1 + n for n, kingdom in enumerate(KINGDOMS) if (kingdom == offered) == first_pass]
        return crownings if self.passes == 2 * SEATS - 1 else [PASS, *crownings]

    def act(self, action: int) -> None:
        if not self.discarding:
            self.heard += f" {action}"
        if self.field is not None:
            self.hands[self.turn] ^= 1 << action
            if not self.discarding:
                self.spot = self.field.after(self.spot, 1 << action)
            self.discarding = False
        elif action == PASS:
            self.passes += 1
        else:
            self.field = field_of(SEATS, KINGDOMS[action - PASS - 1], self.turn, False)
            self.spot, self.discarding = self.field.opening(self.dealer), self.passes < SEATS
            self.hands[self.dealer] |= PLAIN[self.face_up] * self.discarding
            self.hands = list(map(self.field.ranking.ranked, self.hands))

    def move(self, action: int) -> str:
        if self.field is None:
            return "pass" if action == PASS else f"crown {KINGDOMS[action - PASS - 1]}"
        return f"{'discard' if self.discarding else 'play'} {list(self.field.ranking.bit)[action]}"

    def gains(self) -> list[int]:
        """Each seat's gold less its opponents', once the round is over."""
        assert self.field is not None
        gold = gold_won(self.field.battles_won(self.spot.tally), self.field.crowner, False)
        return [gold[seat] - gold[seat - 1] for seat in range(SEATS)]

    def copy(self) -> "QuickRound":
        twin = QuickRound.__new__(QuickRound)
        twin.__dict__.update(self.__dict__, hands=self.hands.copy())
        return twin


def rounds_like(view: View, rng: Random) -> Iterator[QuickRound]:
    """Sample rounds from the view alone, without peeking. All deals that fit are equally likely."""
    room = room_of(view)
    places_of = whereabouts(view, room)
    template = QuickRound(view, [])
    if view.crowner is not None:
        template.field, (*_, template.spot) = battles_so_far(view)
    while True:
        piles, sample = scatter(places_of, room, rng), template.copy()
        sample.hands = [plain(view.hand if seat == view.seat else piles[seat]) for seat in range(SEATS)]
        if sample.field:
            sample.hands = list(map(sample.field.ranking.ranked, sample.hands))
        yield sample
