"""Kingdom Battle's easy bot. It plays the card with the best immediate gain.

It takes the top discard if that is better than anything in its hand.
"""

from math import inf
from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.kingdom_battle import cards
from rules_engine.titles.kingdom_battle.cards import DRAW_DECK, DRAW_DISCARD, PASS, Power
from rules_engine.titles.kingdom_battle.effects import resolve
from rules_engine.titles.kingdom_battle.state import WINNING_KP, Kingdom, Kingdoms, Phase
from rules_engine.titles.kingdom_battle.view import View

# These weights are in Kingdom Points (KP).
HP_WORTH = 0.8
# One attack can take this many Health Points (HP), so the last ten HP count double.
DANGER_HP = 10
LIFE_WORTH = 20.0
SHIELD_WORTH = 5.0
REFLECTION_WORTH = 3.0
BLOCK_WORTH = 0.3
# A discard must be at least this good to be preferred to an unknown card.
WORTH_TAKING = 6.0


def easy(view: View, moves: Moves, rng: Random) -> str:
    if view.phase is Phase.DRAW:
        return DRAW_DISCARD if DRAW_DISCARD in moves and _wants(view, view.discards[-1]) else DRAW_DECK
    if view.phase is Phase.DISCARD:
        return min(moves, key=lambda move: cards.value(cards.card_and_target(move, view.mover)[0]))

    def gain(move: str) -> float:
        return 0 if move == PASS else _gain(view, *cards.card_and_target(move, view.mover))

    # A card that gains nothing is better kept.
    return max(moves, key=lambda move: (gain(move), move == PASS, rng.random()))


def _wants(view: View, card: str) -> bool:
    return _best_gain(view, card) >= max([WORTH_TAKING, *(_best_gain(view, held) for held in view.hand)])


def _best_gain(view: View, card: str) -> float:
    if cards.power(card) not in (Power.ATTACK, Power.RAID):
        return _gain(view, card, view.mover)
    return max(_gain(view, card, seat) for seat in _rivals(view))


def _rivals(view: View) -> list[int]:
    return [seat for seat, shown in enumerate(view.seats) if shown.alive and seat != view.mover]


def _gain(view: View, card: str, target: int) -> float:
    after, _ = resolve(view.kingdoms, view.mover, card, target)
    rivals = _rivals(view)
    if after[view.mover].kp >= WINNING_KP:
        return inf
    if not after[view.mover].alive:
        return -inf
    if not any(after[seat].alive for seat in rivals):
        return inf
    return _lead(after, view.mover, rivals) - _lead(view.kingdoms, view.mover, rivals)


def _lead(kingdoms: Kingdoms, seat: int, rivals: list[int]) -> float:
    return _strength(kingdoms[seat]) - sum(_strength(kingdoms[rival]) for rival in rivals) / len(rivals)


def _strength(kingdom: Kingdom) -> float:
    if not kingdom.alive:
        return 0
    health = LIFE_WORTH + HP_WORTH * (kingdom.hp + min(kingdom.hp, DANGER_HP))
    defence = (
        SHIELD_WORTH * kingdom.shield + REFLECTION_WORTH * kingdom.reflection + BLOCK_WORTH * kingdom.block
    )
    return kingdom.kp + health + defence
