"""Four Kingdoms in small: the cards on the table, over the viewer's hand."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.miniatures.shapes import GOLD, SHADE, SIDE, box, card, in_a_row
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, RANK_OF
from rules_engine.titles.four_kingdoms.view import View

# Lighter than on the board, so that they stand out on the felt. None is the Wizard's.
COLOURS = {"red": "#f2948a", "yellow": GOLD, "blue": "#93bdf5", "green": "#9fdc9c", None: "#c9b8f7"}


def draw(view: View) -> Iterator[SafeString]:
    on_table = [view.face_up] if view.crowner is None else [play.card for play in view.battle]
    if view.royals:
        yield box(0, 0, SIDE, 4, COLOURS[view.royals])
    if not on_table:
        yield box(23.5, 11, 13, 18, SHADE, 1.5)
    for cards, top, widest in ((on_table, 11, 13), (view.hand, 41, 11)):
        for name, (x, width) in zip(cards, in_a_row(len(cards), widest), strict=True):
            kingdom = KINGDOM_OF[name]
            yield card(x, top, width, RANK_OF[name] + 1 if kingdom else "W", COLOURS[kingdom])
