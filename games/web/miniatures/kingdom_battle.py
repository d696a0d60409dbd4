"""Kingdom Battle in small: each kingdom's health and points as bars, over the viewer's hand."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.boards.pieces import Face
from games.web.miniatures.shapes import GOLD, INK, RED, SHADE, box, card, in_a_row
from rules_engine.titles.kingdom_battle.state import FULL_HP, WINNING_KP
from rules_engine.titles.kingdom_battle.view import View

_BAR = 50
_PIPS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}


def draw(view: View) -> Iterator[SafeString]:
    count, mine = len(view.seats), view.seat or 0
    height = 36 / count
    for place in range(count):
        # The viewer's own comes last, next to their hand.
        kingdom = view.kingdoms[(mine + 1 + place) % count]
        bars = ((kingdom.hp / FULL_HP, "#f2948a"), (kingdom.kp / WINNING_KP, GOLD))
        for index, (share, fill) in enumerate(bars):
            y = 4 + height * (place + index * 0.36)
            yield box(5, y, _BAR, height * 0.3, SHADE, 1)
            yield box(5, y, _BAR * min(max(share, 0), 1), height * 0.3, fill, 1)
    for name, (x, width) in zip(view.hand, in_a_row(len(view.hand), 11), strict=True):
        suit = Face.of(name).suit
        yield card(x, 42, width, _PIPS[suit], ink=RED if suit in ("hearts", "diamonds") else INK)
