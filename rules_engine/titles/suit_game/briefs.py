"""One line for a trick: what is being decided, and what is at stake."""

from rules_engine.protocol import Brief
from rules_engine.titles.suit_game.state import RANKS
from rules_engine.titles.suit_game.view import View


def brief(view: View) -> Brief | None:
    if len(view.tricks) == len(RANKS):
        return None
    stake = view.pot + len(view.seats)
    line = f"The highest secret card wins {stake}, but an Ace, 2 or 3 knocks out J, Q and K."
    return Brief(f"Choose a card, with {stake} at stake", line)
