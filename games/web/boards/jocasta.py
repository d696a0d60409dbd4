"""Jocasta's board, turned to face the viewer, with each piece's routes."""

from dataclasses import dataclass
from math import hypot

from django.utils.html import format_html

from games.web.boards import BoardInput
from games.web.boards.pieces import Offer, offer
from games.web.boards.players import Player
from rules_engine.phrases import counted
from rules_engine.titles.jocasta.board import FILES, RANKS, SQUARES, Movement, Piece, by_square, landings
from rules_engine.titles.jocasta.rules import PASS, route_of
from rules_engine.titles.jocasta.state import WINNING_SCORE
from rules_engine.titles.jocasta.view import View
from rules_engine.titles.jocasta.wording import COLOURS

_SIDE = len(FILES)
# In SVG units: the side of a square, and the gap between a square's centre and the end of an arrow.
_SQUARE = 40
_ARROW_GAP = 18


@dataclass(frozen=True)
class Square:
    name: str
    # From 0, at the top left of the screen.
    column: int
    row: int

    @property
    def x(self) -> int:
        return self.column * _SQUARE

    @property
    def y(self) -> int:
        return self.row * _SQUARE


@dataclass(frozen=True)
class Arrow:
    origin: Square
    destination: Square

    @property
    def path(self) -> str:
        across, down = self.destination.x - self.origin.x, self.destination.y - self.origin.y
        gap = _ARROW_GAP / hypot(across, down)
        x, y = self.origin.x + _SQUARE / 2 + across * gap, self.origin.y + _SQUARE / 2 + down * gap
        return f"M{x:.0f} {y:.0f}l{across * (1 - 2 * gap):.0f} {down * (1 - 2 * gap):.0f}"


@dataclass(frozen=True)
class Route:
    offer: Offer
    arrow: Arrow
    captures: bool


@dataclass(frozen=True)
class Counter:
    """A piece as it is drawn."""

    square: Square
    number: int
    routes: tuple[Route, ...]
    # Why it cannot move, on the viewer's turn.
    why: str
    colour: str = ""
    # The square that it has just left, if it was the last to move.
    came_from: str = ""

    @property
    def picture(self) -> str:
        return format_html(
            '<svg class="jocasta-counter {0} column-{1} row-{2}" viewBox="0 0 40 40" data-piece="{0} {3}"{4}>'
            '<use href="#jocasta-{0}"/><text x="20" y="26">{5}</text></svg>',
            *(self.colour, self.square.column, self.square.row, self.square.name),
            self.came_from and format_html(' data-from="{} {}"', self.colour, self.came_from),
            self.number,
        )


@dataclass(frozen=True)
class Side:
    name: str
    colour: str
    # Whether this side's home row is at the bottom of the screen.
    near: bool
    score: int
    to_move: bool
    counters: tuple[Counter, ...]
    player: Player | None = None


@dataclass(frozen=True)
class Board:
    sides: tuple[Side, ...]
    winning_score: int
    crosses: tuple[Square, ...]
    # The squares along the bottom and the left, which carry the coordinates.
    files: tuple[Square, ...]
    ranks: tuple[Square, ...]
    last_move: Arrow | None
    # Each piece's number, and how far the present roll takes it.
    reaches: tuple[tuple[int, int], ...]
    must_capture: bool
    passing: Offer | None


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    squares = _squares(turned=scene.me == 1)
    routes = _routes(scene, squares)
    last = view.last_move
    numbers = sorted({piece.number for piece in view.pieces if piece.seat == view.to_move})
    return Board(
        sides=tuple(_side(scene, seat, squares, routes) for seat in range(len(COLOURS))),
        winning_score=WINNING_SCORE,
        crosses=tuple(squares[name] for name in view.x_squares),
        files=tuple(square for square in squares.values() if square.row == _SIDE - 1),
        ranks=tuple(square for square in squares.values() if square.column == 0),
        last_move=Arrow(squares[last.origin], squares[last.destination]) if last else None,
        reaches=tuple((number, number * view.die) for number in numbers) if view.die else (),
        must_capture=view.movement is Movement.UP_TO and any(found[0].captures for found in routes.values()),
        passing=offer(scene, PASS),
    )


def _squares(turned: bool) -> dict[str, Square]:
    return {
        name: Square(name, _SIDE - 1 - file, rank - 1) if turned else Square(name, file, len(RANKS) - rank)
        for name, (file, rank) in SQUARES.items()
    }


def _routes(scene: BoardInput, squares: dict[str, Square]) -> dict[str, list[Route]]:
    """The legal moves by origin, in reading order, which is the order of the arrow keys."""
    occupied = by_square(scene.view.pieces)
    routes: dict[str, list[Route]] = {}
    for move, label in scene.labels.items():
        if move != PASS:
            origin, destination = route_of(move)
            arrow = Arrow(squares[origin], squares[destination])
            routes.setdefault(origin, []).append(Route(Offer(move, label), arrow, destination in occupied))
    for found in routes.values():
        found.sort(key=lambda route: _reading_order(route.arrow.destination))
    return routes


def _reading_order(square: Square) -> tuple[int, int]:
    return square.row, square.column


def _side(scene: BoardInput, seat: int, squares: dict[str, Square], routes: dict[str, list[Route]]) -> Side:
    view: View = scene.view
    last = view.last_move
    choosing = seat == scene.me and bool(scene.labels)
    counters = (
        Counter(
            squares[piece.square],
            piece.number,
            routes=tuple(routes.get(piece.square, ())),
            why=_why_stuck(scene, piece) if choosing and piece.square not in routes else "",
            colour=COLOURS[seat],
            came_from=last.origin if last and last.destination == piece.square else "",
        )
        for piece in view.pieces
        if piece.seat == seat
    )
    return Side(
        name=scene.names[seat],
        colour=COLOURS[seat],
        near=seat == (scene.me or 0),
        score=view.scores[seat],
        to_move=seat in scene.waiting_on,
        counters=tuple(sorted(counters, key=lambda counter: _reading_order(counter.square))),
        player=scene.player(seat),
    )


def _why_stuck(scene: BoardInput, piece: Piece) -> str:
    view: View = scene.view
    die = view.die or 0
    if landing := next(landings(by_square(view.pieces), piece, die, view.movement), None):
        return scene.why_not(f"move {piece.square} {landing}")
    if view.movement is Movement.UP_TO:
        return f"This {piece.number} is hemmed in, and pieces cannot jump at this table."
    reach = die * piece.number
    obstacle = "the board is too small" if reach >= _SIDE else "the edge, an X or your own piece stops it"
    return f"This {piece.number} must travel exactly {counted(reach, 'square')}, and {obstacle}."
