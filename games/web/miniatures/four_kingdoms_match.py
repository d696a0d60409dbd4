"""A match in small: a tile for each round. Those that await the viewer are gold, and finished ones dark."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.miniatures.shapes import CHALK, GOLD, INK, SHADE, SIDE, card, in_a_row
from rules_engine.titles.four_kingdoms.match.view import MatchView


def draw(view: MatchView) -> Iterator[SafeString]:
    across = view.rounds[0].players
    places = in_a_row(across, 12)
    top = (SIDE + 2 - 19 * len(view.rounds) / across) / 2
    for index, one in enumerate(view.rounds):
        fill, ink = (SHADE, CHALK) if one.turn is None else (GOLD if one.turn == view.seat else CHALK, INK)
        x, width = places[index % across]
        yield card(x, top + 19 * (index // across), width, one.round_number, fill, ink)
