"""The Suit Game's easy bot. It always adds some randomness, since any fixed choice can be exploited."""

from math import exp
from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.suit_game.rules import card_of, highest
from rules_engine.titles.suit_game.view import View

IMAGINED_TRICKS = 24
# How strongly a card's chance of winning sways the choice, for each tied trick in the pot.
KEENNESS = 6.0
# With no pot it leans a little towards weak cards, to keep the strong ones for a pot.
THRIFT = -1.0


def easy(view: View, moves: Moves, rng: Random) -> str:
    hands = [shown.remaining for seat, shown in enumerate(view.seats) if seat != view.seat]
    tricks = [[rng.choice(hand) for hand in hands] for _ in range(IMAGINED_TRICKS)]
    lean = KEENNESS * view.pot / len(view.seats) or THRIFT

    def chance_to_win(card: str) -> float:
        return sum(highest([card, *others]) == (0,) for others in tricks) / len(tricks)

    return rng.choices(moves, [exp(lean * chance_to_win(card_of(move))) for move in moves])[0]
