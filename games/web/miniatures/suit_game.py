"""The Suit Game in small: the last trick, over a mark for each card that the viewer still holds."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.miniatures.shapes import CHALK, GOLD, SHADE, box, card, in_a_row
from rules_engine.titles.suit_game.state import RANKS
from rules_engine.titles.suit_game.view import View


def draw(view: View) -> Iterator[SafeString]:
    last = view.tricks[-1] if view.tricks else None
    for seat, (x, width) in enumerate(in_a_row(len(view.seats), 16)):
        yield card(x, 10, width, last.cards[seat] if last else "?", GOLD if seat == view.seat else CHALK)
    held = view.seats[view.seat or 0].remaining
    for rank, (x, width) in zip(RANKS, in_a_row(len(RANKS), 4), strict=True):
        yield box(x, 43, width, 12, CHALK if rank in held else SHADE, 1)
