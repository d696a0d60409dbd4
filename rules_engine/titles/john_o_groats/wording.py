"""John O' Groats in words."""

from rules_engine.phrases import listing, quoted
from rules_engine.protocol import Names
from rules_engine.titles.john_o_groats.rules import Rolled
from rules_engine.titles.john_o_groats.view import View


def label(view: View, move: str) -> str:
    return "Roll the die"


def why_not(view: View, move: str) -> str:
    return f'{quoted(move)} is not a move here. The only move is "roll".'


def narrate(event: Rolled, names: Names) -> str:
    rolled = f"{names[event.seat]} rolled a {event.number}"
    if not event.removed:
        return f"{rolled}, found none left and lost."
    return f"{rolled} and took one, leaving {event.left}." if event.left else f"{rolled} and took the last."


def describe(view: View, names: Names) -> tuple[str, ...]:
    counts = (f"{number}s: {count}" for number, count in enumerate(view.cards_left, 1))
    lines = [f"Cards left. {', '.join(counts)}."]
    if view.last_roll:
        lines.append(narrate(view.last_roll, names))
    if view.to_move is not None:
        chances = (f"{chance.value:.1%} for {names[seat]}" for seat, chance in enumerate(view.win_chances))
        lines.append(f"Chance of winning: {listing(chances)}.")
    return tuple(lines)
