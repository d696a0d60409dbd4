"""Four Kingdoms tables with stacked decks, played through the referee."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import referee
from rules_engine.chance import RandomChance
from rules_engine.errors import IllegalMoveError
from rules_engine.titles.four_kingdoms import GAME
from rules_engine.titles.four_kingdoms.cards import DECK, KINGDOMS, RANKS
from rules_engine.titles.four_kingdoms.state import HAND_SIZE

NAMES = ("North", "East", "South", "West")
EVERY_VARIATION = {
    3: {"plague": True, "revolt": True},
    4: {"crusade": True, "plague": True, "thief": True, "revolt": True},
}
# Seat 0 holds the five best reds, seat 1 the yellows, seat 2 the blues and seat 3 the greens.
FLUSHES = tuple(" ".join(f"{kingdom}-{rank}" for rank in RANKS[1:]) for kingdom in KINGDOMS)


class Stacked(RandomChance):
    """Gives the listed results first, then random ones."""

    def __init__(self, *results, seed=0):
        super().__init__(Random(seed))
        self.results = [tuple(result.split()) for result in results]

    def _result(self, kind, items, wanted):
        if not self.results:
            return super()._result(kind, items, wanted)
        result = self.results.pop(0)
        assert len(set(result)) == wanted and set(result) <= set(items)
        self.lines.append(" ".join((kind, *result)))
        return result


class Table:
    def __init__(self, chance, players=4, **options):
        self.chance = chance
        self.last = referee.start(GAME, players, options, chance)
        self.position = self.last.position
        self.told = list(self.last.events)

    @property
    def state(self):
        return self.position.state

    def view(self, seat=None):
        return self.position.view(seat)

    def moves(self, seat=None):
        return set(self.position.legal_moves(self.state.turn if seat is None else seat))

    def play(self, *moves, seat=None):
        for move in moves:
            mover = self.state.turn if seat is None else seat
            self.last = referee.play(self.position, mover, move, self.chance)
            self.position = self.last.position
            self.told += self.last.events
        return self

    def passes(self, count):
        return self.play(*["pass"] * count)

    def cards(self, cards):
        return self.play(*(f"play {card}" for card in cards.split()))

    def finish_round(self):
        """Each seat makes its first legal move until the round is scored."""
        rounds = self.state.finished_rounds
        while self.state.finished_rounds == rounds:
            self.play(self.position.legal_moves(self.state.turn)[0])
        return self

    def with_gold(self, *gold):
        self.position = replace(self.position, state=replace(self.state, gold=gold))
        return self

    def refusal(self, move, seat=None):
        with pytest.raises(IllegalMoveError) as refused:
            self.play(move, seat=seat)
        return str(refused.value)

    def history(self, seat=None):
        return [GAME.wording.narrate(told.event, NAMES) for told in self.told if told.reaches(seat)]


def dealt(hands=FLUSHES, rest="red-peasant", *, dealer=None, blind=None, **options):
    """A first round, dealt by the last seat unless told. `rest` starts with the face-up card.

    Short hands and the rest are filled up with the cards that nobody named, in card order.
    """
    players, size = len(hands), HAND_SIZE[len(hands)]
    dealer = players - 1 if dealer is None else dealer
    named = " ".join((*hands, rest)).split()
    spare = (card for card in DECK if card not in named)
    full = [hand.split() + [next(spare) for _ in range(size - len(hand.split()))] for hand in hands]
    cards = [full[(dealer + 1 + n) % players][n // players] for n in range(players * size)]
    draw = (f"{KINGDOMS[seat]}-{'peasant' if seat == dealer else 'king'}" for seat in range(players))
    results = [" ".join(draw), " ".join((*cards, rest, *spare))]
    return Table(Stacked(*results, *([blind] if blind else [])), players, **options)


def random_game(players, seed):
    """The table after each move of a game with every variation, in which each kind of move is common."""
    rng = Random(seed)
    table = Table(Stacked(seed=seed), players, **EVERY_VARIATION[players])
    yield table
    while not table.position.over:
        seat = rng.randrange(players)
        if not table.moves(seat) or rng.random() < 0.9:
            seat = table.state.turn
        moves = table.position.legal_moves(seat)
        yield table.play("pass" if "pass" in moves and rng.random() < 0.4 else rng.choice(moves), seat=seat)
