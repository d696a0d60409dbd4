"""John O' Groats in small: the six piles."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.miniatures.shapes import CHALK, GOLD, box, in_a_row, word
from rules_engine.titles.john_o_groats.view import View


def draw(view: View) -> Iterator[SafeString]:
    for index, (x, width) in enumerate(in_a_row(len(view.cards_left), 8)):
        left = view.cards_left[index]
        yield word(x + width / 2, 56, index + 1, CHALK if left else GOLD, 9)
        for height in range(left):
            yield box(x, 40 - 7 * height, width, 6, CHALK, 1)
