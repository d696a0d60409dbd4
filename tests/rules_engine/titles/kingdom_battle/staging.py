"""Kingdom Battle positions set up for a test."""

from dataclasses import replace

from rules_engine import referee
from rules_engine.records import RecordedChance
from rules_engine.titles.kingdom_battle import GAME
from rules_engine.titles.kingdom_battle.cards import DECK, in_order
from rules_engine.titles.kingdom_battle.state import Kingdom, Phase, State

FRESH = Kingdom()


def staged(hand, *kingdoms, discards="2H", **changes):
    """Seat 0 holds `hand` and is to play. Two fresh kingdoms, unless some are given; the others hold five."""
    kingdoms = kingdoms or (FRESH, FRESH)
    own, face_up = hand.split(), discards.split()
    rest = [card for card in DECK if card not in own + face_up]
    others = [in_order(rest.pop() for _ in range(5)) for _ in kingdoms[1:]]
    state = State(
        spent_cards=False,
        kingdoms=kingdoms,
        hands=(in_order(own), *others),
        draw_pile=tuple(rest),
        discards=tuple(face_up),
        shuffles=(tuple(card for card in DECK if card not in face_up),),
        phase=Phase.PLAY,
    )
    return referee.Position(GAME, len(kingdoms), replace(state, **changes))


def step(position, move, *lines):
    chance = RecordedChance(lines)
    transition = referee.play(position, position.waiting_on[0], move, chance)
    chance.finish()
    return transition


def play(position, *moves):
    for move in moves:
        position = step(position, move).position
    return position
