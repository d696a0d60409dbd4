"""Jocasta in small: the board, turned to face the viewer."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.web.miniatures.shapes import CHALK, RED, SIDE, box, dots
from rules_engine.titles.jocasta.board import FILES, SQUARES
from rules_engine.titles.jocasta.view import View

_SQUARE = SIDE / len(FILES)


def draw(view: View) -> Iterator[SafeString]:
    def centre(square: str) -> tuple[float, float]:
        file, rank = SQUARES[square]
        column, row = (len(FILES) - 1 - file, rank - 1) if view.seat == 1 else (file, len(FILES) - rank)
        return (column + 0.5) * _SQUARE, (row + 0.5) * _SQUARE

    yield box(0, 0, SIDE, SIDE, "#c2a674")
    yield dots(map(centre, view.x_squares), _SQUARE, "#6b5438", cap="square")
    for seat, colour in enumerate((RED, CHALK)):
        yield dots((centre(piece.square) for piece in view.pieces if piece.seat == seat), _SQUARE - 1, colour)
