"""Kingdom Battle's words for what has happened and for how things stand."""

from collections.abc import Iterator

from rules_engine.phrases import counted, listing
from rules_engine.protocol import Names
from rules_engine.sentences import say, say_of_pair
from rules_engine.titles.kingdom_battle import cards, events
from rules_engine.titles.kingdom_battle.cards import Power
from rules_engine.titles.kingdom_battle.effects import Effect
from rules_engine.titles.kingdom_battle.state import OPENING_HAND, Phase
from rules_engine.titles.kingdom_battle.view import SeatView, View

_TURNS = {
    Phase.DRAW: ("Turn {turn} of {limit}: your turn to draw.", "Turn {turn} of {limit}: {name} to draw."),
    Phase.PLAY: (
        "Turn {turn} of {limit}: your turn to play or pass.",
        "Turn {turn} of {limit}: {name} to play or pass.",
    ),
    Phase.DISCARD: (
        "Turn {turn} of {limit}: your turn to discard.",
        "Turn {turn} of {limit}: {name} to discard.",
    ),
}


def narrate(event: events.Event, names: Names) -> str:
    match event:
        case events.CardsDealt(first_discard):
            return f"Each seat was dealt {OPENING_HAND} cards, and {cards.name(first_discard)} was turned up."
        case events.HandReceived(_, hand):
            return f"You were dealt {listing(map(cards.name, hand))}."
        case events.Reshuffled(count):
            return f"The draw pile was empty, so {count} discards were shuffled into a new one."
        case events.CardDrawn(seat):
            return say(names, seat, "You drew from the draw pile.", "{name} drew from the draw pile.")
        case events.CardReceived(_, card):
            return f"Your new card was {cards.name(card)}."
        case events.DiscardTaken(seat, card):
            you, other = "You took {card} from the discards.", "{name} took {card} from the discards."
            return say(names, seat, you, other, card=cards.name(card))
        case events.CardPlayed():
            return _played(event, names)
        case events.Passed(seat):
            return say(names, seat, "You passed.", "{name} passed.")
        case events.CardDiscarded(seat, card):
            return say(
                names, seat, "You discarded {card}.", "{name} discarded {card}.", card=cards.name(card)
            )
        case events.SeatFell(seat, True):
            you = "You left and dropped to 0 HP, out of the game."
            return say(names, seat, you, "{name} left and dropped to 0 HP, out of the game.")
        case _:
            you, other = "You fell to 0 HP, out of the game.", "{name} fell to 0 HP, out of the game."
            return say(names, event.seat, you, other)


def _played(event: events.CardPlayed, names: Names) -> str:
    effect, card = event.effect, cards.name(event.card)
    if effect.power in cards.ATTACKS:
        return " ".join(_attack(event, names))
    if event.target != event.seat:
        you = "You played {card} on {target}, who gained {hp} HP."
        to_you = "{name} played {card} on you, and you gained {hp} HP."
        other = "{name} played {card} on {target}, who gained {hp} HP."
        return say_of_pair(names, event.seat, event.target, you, to_you, other, card=card, hp=effect.healed)
    you, other = _benefit(effect)
    block = cards.value(event.card) if effect.power is Power.BLOCK else 0
    kp = effect.kp_gained
    return say(names, event.seat, you, other, card=card, hp=effect.healed, kp=kp, doubled=2 * kp, block=block)


def _benefit(effect: Effect) -> tuple[str, str]:
    """The sentences for a card played on oneself: for the player, and for everyone else."""
    match effect.power:
        case Power.HEAL | Power.RESTORE if not effect.healed:
            return "You played {card} and gained no HP.", "{name} played {card} and gained no HP."
        case Power.HEAL | Power.RESTORE:
            return "You played {card} and gained {hp} HP.", "{name} played {card} and gained {hp} HP."
        case Power.BUILD:
            return "You played {card} and gained {kp} KP.", "{name} played {card} and gained {kp} KP."
        case Power.DOUBLE:
            return (
                "You played {card} and doubled {kp} KP to {doubled}.",
                "{name} played {card} and doubled {kp} KP to {doubled}.",
            )
        case Power.BLOCK:
            return (
                "You played {card} and raised a block of {block}.",
                "{name} played {card} and raised a block of {block}.",
            )
        case Power.REFLECT:
            return (
                "You played {card} and raised a reflection.",
                "{name} played {card} and raised a reflection.",
            )
        case _ if effect.shielded:
            return (
                "You played {card} and gained nothing from a second shield.",
                "{name} played {card} and gained nothing from a second shield.",
            )
        case _:
            return "You played {card} and raised a shield.", "{name} played {card} and raised a shield."


def _attack(event: events.CardPlayed, names: Names) -> Iterator[str]:
    seat, target, effect = event.seat, event.target, event.effect
    if effect.shielded:
        you = "You attacked {target} with {card}, but a shield stopped it and was used up."
        to_you = "{name} attacked you with {card}, but your shield stopped it and was used up."
        other = "{name} attacked {target} with {card}, but a shield stopped it and was used up."
    elif effect.kp_gained:
        you = "You attacked {target} with {card}, took {kp} KP and dealt {damage} damage."
        to_you = "{name} attacked you with {card}, took {kp} KP and dealt {damage} damage."
        other = "{name} attacked {target} with {card}, took {kp} KP and dealt {damage} damage."
    else:
        you = "You attacked {target} with {card} and dealt {damage} damage."
        to_you = "{name} attacked you with {card} and dealt {damage} damage."
        other = "{name} attacked {target} with {card} and dealt {damage} damage."
    values = {"card": cards.name(event.card), "kp": effect.kp_gained, "damage": effect.damage}
    yield say_of_pair(names, seat, target, you, to_you, other, **values)
    if effect.blocked:
        yield say(names, target, "Your block absorbed {hp}.", "A block absorbed {hp}.", hp=effect.blocked)
    if effect.reflected:
        you, other = "Your reflection sent {hp} back.", "A reflection sent {hp} back."
        yield say(names, target, you, other, hp=effect.reflected)


def describe(view: View, names: Names) -> tuple[str, ...]:
    if view.phase in _TURNS:
        you, other = _TURNS[view.phase]
        lines = [say(names, view.mover, you, other, turn=view.turn_number, limit=view.turn_limit)]
    else:
        lines = [f"Turn {view.turn_number} of {view.turn_limit}: the game is over."]
    for seat, shown in enumerate(view.seats):
        lines.append(say(names, seat, "You: {standing}.", "{name}: {standing}.", standing=_standing(shown)))
    top = cards.name(view.discards[-1]) if view.discards else "none"
    spent = " (spent)" if view.discards and not view.can_take_discard else ""
    lines.append(f"Top discard: {top}{spent}. Draw pile: {counted(view.draw_pile_size, 'card')}.")
    if view.hand:
        lines.append(f"Your hand: {' '.join(view.hand)}.")
    return tuple(lines)


def _standing(shown: SeatView) -> str:
    kingdom = shown.kingdom
    if not shown.alive:
        return f"out, with {kingdom.kp} KP"
    known = f" (known: {' '.join(shown.known_cards)})" if shown.known_cards else ""
    defences = {
        f"a block of {kingdom.block}": kingdom.block,
        "a reflection": kingdom.reflection,
        "a shield": kingdom.shield,
    }
    raised = (words for words, present in defences.items() if present)
    return ", ".join(
        (f"{kingdom.hp} HP", f"{kingdom.kp} KP", *raised, counted(shown.hand_size, "card") + known)
    )
