"""What a played card does. It needs only public facts, so labels and bots can ask it too."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_engine.titles.kingdom_battle.cards import ATTACKS, Power, power, value
from rules_engine.titles.kingdom_battle.state import FULL_HP, RAIDED_KP, Kingdom, Kingdoms


@dataclass(frozen=True, slots=True)
class Effect:
    power: Annotated[Power, "What kind of thing the card does."]
    healed: Annotated[int, "HP that the target gained."] = 0
    kp_gained: Annotated[int, "KP that the player gained: from the target, in a raid."] = 0
    shielded: Annotated[bool, "The target's shield stopped the card, or made a second shield pointless."] = (
        False
    )
    blocked: Annotated[int, "The part of an attack that a block absorbed."] = 0
    reflected: Annotated[int, "The part of an attack sent back, even if the attacker had fewer HP."] = 0
    damage: Annotated[int, "The part of an attack that hit the target, even if it had fewer HP."] = 0


def resolve(kingdoms: Kingdoms, seat: int, card: str, target: int) -> tuple[Kingdoms, Effect]:
    """The kingdoms once `seat` has played the card on `target`, which may be itself."""
    after = list(kingdoms)
    if power(card) in ATTACKS:
        after[seat], after[target], effect = _attack(kingdoms[seat], kingdoms[target], card)
    else:
        after[target], effect = _aid(kingdoms[target], card)
    return tuple(after), effect


def _aid(kingdom: Kingdom, card: str) -> tuple[Kingdom, Effect]:
    match kind := power(card):
        case Power.HEAL | Power.RESTORE:
            hp = FULL_HP if kind is Power.RESTORE else min(FULL_HP, kingdom.hp + value(card))
            return replace(kingdom, hp=hp), Effect(kind, healed=hp - kingdom.hp)
        case Power.BUILD | Power.DOUBLE:
            gained = kingdom.kp if kind is Power.DOUBLE else value(card)
            return replace(kingdom, kp=kingdom.kp + gained), Effect(kind, kp_gained=gained)
        case Power.BLOCK:
            return replace(kingdom, block=value(card)), Effect(kind)
        case Power.REFLECT:
            return replace(kingdom, reflection=True), Effect(kind)
        case _:
            return replace(kingdom, shield=True), Effect(kind, shielded=kingdom.shield)


def _attack(attacker: Kingdom, defender: Kingdom, card: str) -> tuple[Kingdom, Kingdom, Effect]:
    kind = power(card)
    if defender.shield:
        return attacker, replace(defender, shield=False), Effect(kind, shielded=True)
    stolen = min(RAIDED_KP, defender.kp) if kind is Power.RAID else 0
    # A seat plays one card a turn, so it never has a block and a reflection at once.
    blocked = min(defender.block, value(card))
    reflected = value(card) // 2 if defender.reflection else 0
    damage = value(card) - blocked - reflected
    return (
        replace(attacker, kp=attacker.kp + stolen).hurt(reflected),
        replace(defender, kp=defender.kp - stolen, block=defender.block - blocked).hurt(damage),
        Effect(kind, kp_gained=stolen, blocked=blocked, reflected=reflected, damage=damage),
    )
