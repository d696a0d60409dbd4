"""Kingdom Battle's rollout policy: fast rules of thumb that use only the mover's hand and public facts.

The argument `sketch` is the `FastState` being played out, which these functions modify. It keeps that name
because released programs may pass it by keyword.
"""

from math import exp

from rules_engine.titles.kingdom_battle.bots.fast_state import (
    ATTACK,
    BLOCK,
    BUILD,
    DOUBLE,
    HEAL,
    KIND,
    RAID,
    REFLECTING,
    SHIELD,
    VALUE,
    FastState,
)
from rules_engine.titles.kingdom_battle.state import FULL_HP, HAND_LIMIT, RAIDED_KP, WINNING_KP

# These weights are in Kingdom Points (KP). They were tuned by playing versions of the policy against each
# other.
WIN = 1000.0
# The penalty for playing a card that the next seat can take from the discards and use to win or to kill us.
GIFT = 100.0
# Two seats can take turns picking up and replaying the same card. This is the penalty, for each point of the
# card, for starting such a race when we would lose it.
LOST_RACE = 0.5
WORTH_TAKING = 6.0
KILL = 20.0
SHIELD_WORTH = 5.0
REFLECTION_AS_BLOCK = 7
# Discounts for playing a card now: doubling gains more later, and a heart is worth keeping for an emergency.
DOUBLING = 0.4
HEART_IN_HAND = 0.2
# An attack on one of several rivals helps the others too.
CROWDED_ATTACK = 0.6
# A seat with at most HARDEST_HIT HP is in danger, since one card can kill it. Each pair below is the worth of
# one point: (normally, when the seat is in danger).
HARDEST_HIT = 10
DAMAGE = (0.7, 1.5)
HEALING = (0.8, 2.5)
BLOCKING = (0.2, 0.6)
# A lead of this many KP plus HP makes a seat e (2.718) times as likely to win.
TELLING_LEAD = 10


def take_turn(sketch: FastState) -> None:
    foe, offer = foe_of(sketch), sketch.on_offer()
    hand = sketch.hands[sketch.living[0]]
    best = _best_play(sketch, hand, foe)
    if offer is not None and (taken := _best_play(sketch, [offer], foe))[0] > max(best[0], WORTH_TAKING):
        sketch.draw(from_discards=True)
        _settle(sketch, *taken, foe)
    else:
        sketch.draw(from_discards=False)
        _settle(sketch, *max(best, _best_play(sketch, hand[-1:], foe)), foe)


def finish_turn(sketch: FastState) -> None:
    """Finish a turn in which the card has already been drawn."""
    foe = foe_of(sketch)
    _settle(sketch, *_best_play(sketch, sketch.hands[sketch.living[0]], foe), foe)


def pass_turn(sketch: FastState) -> None:
    seat = sketch.living[0]
    if len(sketch.hands[seat]) > HAND_LIMIT:
        sketch.lay_down(min(sketch.hands[seat], key=VALUE.__getitem__))
    sketch.end_turn(seat)


def foe_of(sketch: FastState) -> int:
    """The rival to attack: the one that is nearest to winning or to being knocked out."""
    if len(sketch.living) == 2:
        return sketch.living[1]
    return max(sketch.living[1:], key=lambda seat: sketch.kp[seat] - 2 * sketch.hp[seat])


def prospects(sketch: FastState, seat: int) -> float:
    """The seat's share of the win, or a rough guess at it if the game is not over."""
    if sketch.winners:
        return (seat in sketch.winners) / len(sketch.winners)
    weights = {other: exp((sketch.kp[other] + sketch.hp[other]) / TELLING_LEAD) for other in sketch.living}
    return weights.get(seat, 0) / sum(weights.values())


def _settle(state: FastState, worth: float, card: int, foe: int) -> None:
    if worth > 0:
        state.play(card, foe if KIND[card] in (ATTACK, RAID) else state.living[0])
    else:
        pass_turn(state)


def _best_play(state: FastState, hand: list[int], foe: int) -> tuple[float, int]:
    """The mover's best card, as (worth, card). Attacks are aimed at `foe`."""
    seat = state.living[0]
    hp = state.hp[seat]
    in_danger = hp <= HARDEST_HIT
    best, choice = -WIN, -1
    for card in hand:
        kind, value = KIND[card], VALUE[card]
        if kind in (BUILD, DOUBLE):
            worth = _building_worth(state, seat, card)
        elif kind in (ATTACK, RAID):
            worth = _attack_worth(state, seat, card, foe)
        elif kind == HEAL:
            worth = min(value, FULL_HP - hp) * HEALING[in_danger] - HEART_IN_HAND * value
        elif kind == SHIELD:
            worth = 0 if state.shield[seat] else SHIELD_WORTH
        else:
            worth = (value if kind == BLOCK else REFLECTION_AS_BLOCK) * BLOCKING[in_danger]
        if worth > best:
            best, choice = worth, card
    return best, choice


def _building_worth(state: FastState, seat: int, card: int) -> float:
    kp, next_kp = state.kp[seat], state.kp[state.living[1]]
    doubles = KIND[card] == DOUBLE
    gain = kp if doubles else VALUE[card]
    if kp + gain >= WINNING_KP:
        return WIN
    worth = DOUBLING * gain if doubles else gain
    if state.spending:
        return worth
    if next_kp + (next_kp if doubles else gain) >= WINNING_KP:
        return worth - GIFT
    if not doubles and (kp - WINNING_KP) // gain < (next_kp - WINNING_KP) // gain:
        return worth - LOST_RACE * gain
    return worth


def _attack_worth(state: FastState, seat: int, card: int, foe: int) -> float:
    value, guard, hp, foe_hp = VALUE[card], state.guard[foe], state.hp[seat], state.hp[foe]
    if state.shield[foe]:
        # Any club breaks a shield, so the lowest should.
        worth = SHIELD_WORTH - value / 3
    else:
        reflected = value // 2 if guard == REFLECTING else 0
        damage = value - (reflected or min(guard, value))
        stolen = min(RAIDED_KP, state.kp[foe]) if KIND[card] == RAID else 0
        hp, foe_hp, duel = hp - reflected, foe_hp - damage, len(state.living) == 2
        if state.kp[seat] + stolen >= WINNING_KP or (duel and foe_hp <= 0 < hp):
            return WIN
        if hp <= 0:
            return -WIN
        worth = (damage - reflected) * DAMAGE[foe_hp <= HARDEST_HIT] + 2 * stolen
        if not duel:
            worth = KILL if foe_hp <= 0 else CROWDED_ATTACK * worth
    if state.spending or state.shield[seat]:
        return worth
    if value >= hp:
        return worth - GIFT
    return worth - LOST_RACE * value if -foe_hp // value <= -hp // value else worth
