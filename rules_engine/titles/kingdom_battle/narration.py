"""Kingdom Battle's words for what has happened and for how things stand."""

from rules_engine.phrases import counted, listing
from rules_engine.protocol import Names
from rules_engine.titles.kingdom_battle import cards, events
from rules_engine.titles.kingdom_battle.cards import Power
from rules_engine.titles.kingdom_battle.effects import Effect
from rules_engine.titles.kingdom_battle.state import OPENING_HAND, Phase
from rules_engine.titles.kingdom_battle.view import SeatView, View

_TASKS = {Phase.DRAW: "draw", Phase.PLAY: "play or pass", Phase.DISCARD: "discard"}


def narrate(event: events.Event, names: Names) -> str:
    match event:
        case events.CardsDealt(first_discard):
            return f"Each seat was dealt {OPENING_HAND} cards, and {cards.name(first_discard)} was turned up."
        case events.HandReceived(_, hand):
            return f"You were dealt {listing(map(cards.name, hand))}."
        case events.Reshuffled(count):
            return f"The draw pile was empty, so {count} discards were shuffled into a new one."
        case events.CardDrawn(seat):
            return f"{names[seat]} drew from the draw pile."
        case events.CardReceived(_, card):
            return f"Your new card was {cards.name(card)}."
        case events.DiscardTaken(seat, card):
            return f"{names[seat]} took {cards.name(card)} from the discards."
        case events.CardPlayed():
            return _played(event, names)
        case events.Passed(seat):
            return f"{names[seat]} passed."
        case events.CardDiscarded(seat, card):
            return f"{names[seat]} discarded {cards.name(card)}."
        case events.SeatFell(seat, forfeited):
            return f"{names[seat]} {'left and dropped' if forfeited else 'fell'} to 0 HP, out of the game."


def _played(event: events.CardPlayed, names: Names) -> str:
    player, target, card = names[event.seat], names[event.target], cards.name(event.card)
    effect = event.effect
    if effect.power in cards.ATTACKS:
        return f"{player} attacked {target} with {card}{_harm(effect)}."
    if event.target != event.seat:
        return f"{player} played {card} on {target}, who gained {effect.healed or 'no'} HP."
    return f"{player} played {card} and {_benefit(event.card, effect)}."


def _benefit(card: str, effect: Effect) -> str:
    match effect.power:
        case Power.HEAL | Power.RESTORE:
            return f"gained {effect.healed or 'no'} HP"
        case Power.BUILD:
            return f"gained {effect.kp_gained} KP"
        case Power.DOUBLE:
            return f"doubled {effect.kp_gained} KP to {2 * effect.kp_gained}"
        case Power.BLOCK:
            return f"raised a block of {cards.value(card)}"
        case Power.REFLECT:
            return "raised a reflection"
        case _:
            return "gained nothing from a second shield" if effect.shielded else "raised a shield"


def _harm(effect: Effect) -> str:
    if effect.shielded:
        return ", but a shield stopped it and was used up"
    theft = f", took {effect.kp_gained} KP" if effect.kp_gained else ""
    block = f"; a block absorbed {effect.blocked}" if effect.blocked else ""
    reflection = f"; a reflection sent {effect.reflected} back" if effect.reflected else ""
    return f"{theft} and dealt {effect.damage or 'no'} damage{block}{reflection}"


def describe(view: View, names: Names) -> tuple[str, ...]:
    now = f"{names[view.mover]} to {_TASKS[view.phase]}" if view.phase in _TASKS else "the game is over"
    lines = [f"Turn {view.turn_number} of {view.turn_limit}: {now}."]
    lines += [f"{names[seat]}: {_standing(shown)}." for seat, shown in enumerate(view.seats)]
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
