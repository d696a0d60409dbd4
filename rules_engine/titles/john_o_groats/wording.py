"""John O' Groats in words."""

from rules_engine.phrases import listing, quoted
from rules_engine.protocol import Names
from rules_engine.sentences import say
from rules_engine.titles.john_o_groats.rules import Rolled
from rules_engine.titles.john_o_groats.view import View


def label(view: View, move: str) -> str:
    return "Roll the die"


def why_not(view: View, move: str) -> str:
    return f'{quoted(move)} is not a move here. The only move is "roll".'


def narrate(event: Rolled, names: Names) -> str:
    if not event.removed:
        you = "You rolled a {number}, found none left and lost."
        other = "{name} rolled a {number}, found none left and lost."
    elif event.left:
        you = "You rolled a {number} and took one, leaving {left}."
        other = "{name} rolled a {number} and took one, leaving {left}."
    else:
        you = "You rolled a {number} and took the last."
        other = "{name} rolled a {number} and took the last."
    return say(names, event.seat, you, other, number=event.number, left=event.left)


def describe(view: View, names: Names) -> tuple[str, ...]:
    counts = (f"{number}s: {count}" for number, count in enumerate(view.cards_left, 1))
    lines = [f"Cards left. {', '.join(counts)}."]
    if view.last_roll:
        lines.append(narrate(view.last_roll, names))
    if view.to_move is not None:
        chances = (
            say(names, seat, "{chance:.1%} for you", "{chance:.1%} for {name}", chance=chance.value)
            for seat, chance in enumerate(view.win_chances)
        )
        lines.append(f"Chance of winning: {listing(chances)}.")
    return tuple(lines)
