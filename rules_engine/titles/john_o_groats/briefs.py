"""One line for a turn: what is at stake."""

from rules_engine.phrases import listing
from rules_engine.protocol import Brief
from rules_engine.titles.john_o_groats.view import View


def brief(view: View) -> Brief | None:
    if view.to_move is None:
        return None
    gone = [str(number) for number, left in enumerate(view.cards_left, 1) if not left]
    stake = f"A roll of {listing(gone, 'or')} loses." if gone else "Rolling a number that has run out loses."
    return Brief("Roll the die", f"Each roll takes a card of its number. {stake}")
