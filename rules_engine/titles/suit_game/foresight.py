"""What may be queued ahead in the Suit Game: any of the seat's remaining cards, in any order."""

from rules_engine.protocol import Foresight
from rules_engine.titles.suit_game.view import View
from rules_engine.titles.suit_game.wording import label


def offers(view: View) -> tuple[tuple[str, str], ...]:
    cards = () if view.seat is None else view.seats[view.seat].remaining
    return tuple((f"play {card}", label(view, f"play {card}")) for card in cards)


FORESIGHT = Foresight(offers=offers)
