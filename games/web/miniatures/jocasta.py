"""Jocasta in small: the board, turned to face the viewer."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.miniatures.shapes import CHALK, RED, SIDE, box
from rules_engine.titles.jocasta.board import FILES, SQUARES
from rules_engine.titles.jocasta.view import View

_SQUARE = SIDE / len(FILES)


def draw(view: View) -> Iterator[SafeString]:
    def corner(square: str) -> tuple[float, float]:
        file, rank = SQUARES[square]
        column, row = (len(FILES) - 1 - file, rank - 1) if view.seat == 1 else (file, len(FILES) - rank)
        return column * _SQUARE, row * _SQUARE

    yield box(0, 0, SIDE, SIDE, "#c2a674")
    for square in view.x_squares:
        yield box(*corner(square), _SQUARE, _SQUARE, "#6b5438")
    for piece in view.pieces:
        x, y = corner(piece.square)
        yield box(x + 0.5, y + 0.5, _SQUARE - 1, _SQUARE - 1, CHALK if piece.seat else RED, 2.5)
