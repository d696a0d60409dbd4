"""Kingdom Battle's words for moves: what one would do, and why one is not allowed."""

from rules_engine.phrases import listing, quoted
from rules_engine.titles.kingdom_battle import cards
from rules_engine.titles.kingdom_battle.cards import DRAW_DECK, DRAW_DISCARD, PASS, Power
from rules_engine.titles.kingdom_battle.effects import Effect, resolve
from rules_engine.titles.kingdom_battle.state import FULL_HP, HAND_LIMIT, WINNING_KP, Kingdoms, Phase
from rules_engine.titles.kingdom_battle.view import View


def label(view: View, move: str) -> str:
    if move == DRAW_DECK:
        return "Draw from the draw pile" if view.draw_pile_size else "Reshuffle the discards and draw"
    if move == DRAW_DISCARD:
        return f"Take {cards.name(view.discards[-1])} from the discards"
    if move == PASS:
        return "Pass, then discard a card" if len(view.hand) > HAND_LIMIT else "Pass and keep your cards"
    card, target = cards.card_and_target(move, view.mover)
    if view.phase is Phase.DISCARD:
        return f"Discard {cards.name(card)}"
    after, effect = resolve(view.kingdoms, view.mover, card, target)
    if effect.power in cards.ATTACKS:
        promise = ", ".join(_attack(after, view.mover, target, effect))
    else:
        promise = _aid(card, effect, own=target == view.mover)
    aim = f" on seat {target}" if target != view.mover else " on yourself" if cards.needs_target(card) else ""
    wins = ", and you win" if after[view.mover].kp >= WINNING_KP else ""
    return f"Play {cards.name(card)}{aim}: {promise}{wins}"


def target_of(move: str) -> int | None:
    match move.split():
        case ["play", _, seat]:
            return int(seat)
    return None


def _aid(card: str, effect: Effect, own: bool) -> str:
    match effect.power:
        case Power.HEAL | Power.RESTORE if not effect.healed:
            return f"no effect at {FULL_HP} HP"
        case Power.HEAL | Power.RESTORE:
            return f"{'gain' if own else 'they gain'} {effect.healed} HP"
        case Power.BUILD:
            return f"gain {effect.kp_gained} KP"
        case Power.DOUBLE:
            return f"double your KP to {2 * effect.kp_gained}" if effect.kp_gained else "no effect at 0 KP"
        case Power.BLOCK:
            return f"block {cards.value(card)} damage until your next turn"
        case Power.REFLECT:
            return "reflect half of each attack until your next turn"
        case _:
            return (
                "no effect, as you have a shield" if effect.shielded else "a shield against the next attack"
            )


def _attack(after: Kingdoms, seat: int, target: int, effect: Effect) -> list[str]:
    if effect.shielded:
        return ["only breaks their shield"]
    parts = [f"take {effect.kp_gained} KP"] if effect.kp_gained else []
    parts.append(f"{effect.damage or 'no'} damage{'' if after[target].alive else ' (knocks them out)'}")
    if effect.blocked:
        parts.append(f"{effect.blocked} blocked")
    if effect.reflected:
        parts.append(f"{effect.reflected} reflected to you{'' if after[seat].alive else ' (knocks you out)'}")
    return parts


def why_not(view: View, move: str) -> str:
    match view.phase, move.split():
        case Phase.OVER, _:
            return "The game is over."
        case Phase.DRAW, ["draw", "discard"] if view.discards:
            return f"You cannot take {cards.name(view.discards[-1])}: it was played, so it is spent."
        case Phase.DRAW, ["draw", "discard"]:
            return "There is no discard to take."
        case Phase.DRAW, _:
            choices = f'"{DRAW_DECK}" or "{DRAW_DISCARD}"' if view.can_take_discard else f'"{DRAW_DECK}"'
            return f"Your turn starts with a draw: {choices}."
        case Phase.PLAY, ["draw", *_]:
            return "You have already drawn this turn. Play a card or pass."
        case Phase.PLAY, ["discard", *_]:
            return f"You discard only after a pass that leaves you more than {HAND_LIMIT} cards."
        case Phase.PLAY, ["play", card, *target] if len(target) <= 1:
            return _not_held(view, card) or _bad_target(view, card, "".join(target))
        case Phase.PLAY, _:
            return (
                f'{quoted(move)} is not a move here. Play a card, as in "play 7H" or "play 7C 1", or "pass".'
            )
        case Phase.DISCARD, ["discard", card] if reason := _not_held(view, card):
            return reason
    return f'You hold more than {HAND_LIMIT} cards and must discard one, as in "discard 7H".'


def _not_held(view: View, card: str) -> str | None:
    if card not in cards.DECK:
        return f"{quoted(card)} is not a card. Write its rank, then its suit, as in 10C or QS."
    return None if card in view.hand else f"You do not hold {cards.name(card)}."


def _bad_target(view: View, card: str, target: str) -> str:
    if not cards.needs_target(card):
        return f'You do not aim {cards.name(card)} at anyone: the move is "play {card}".'
    seats = [str(seat) for seat in range(len(view.seats))]
    if not target:
        example = next(seat for seat, shown in enumerate(view.seats) if shown.alive and seat != view.seat)
        aim = example if cards.power(card) in cards.ATTACKS else view.seat
        return f'Say which seat {cards.name(card)} is for, as in "play {card} {aim}".'
    if target not in seats:
        return f"There is no seat {quoted(target)}. The seats are {listing(seats)}."
    return "You cannot attack yourself." if int(target) == view.seat else "That seat is out of the game."
