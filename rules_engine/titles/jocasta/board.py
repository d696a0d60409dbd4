"""Jocasta's board: its squares, the opening layout, and where a piece can travel."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import takewhile
from typing import Annotated

FILES = "abcdefghij"
RANKS = range(1, 11)
SQUARES = {f"{file}{rank}": (column, rank) for rank in RANKS for column, file in enumerate(FILES)}
X_SQUARES = ("d3", "a4", "f4", "i4", "c5", "h6", "b7", "e7", "j7", "g8")

_SQUARE_AT = {point: square for square, point in SQUARES.items()}
_DIRECTIONS = tuple((across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up)
# For each home rank: its seat, and the two numbers that alternate from file a.
_HOME_RANKS = {1: (0, (6, 4)), 2: (0, (1, 3)), 9: (1, (3, 1)), 10: (1, (4, 6))}


class Movement(StrEnum):
    EXACT = "exact"
    UP_TO = "up-to"


@dataclass(frozen=True, slots=True)
class Piece:
    square: Annotated[str, "Where it stands, from `a1` to `j10`."]
    seat: Annotated[int, "Its owner: 0 is red, and 1 is white."]
    number: Annotated[int, "What its capture scores. Its reach is this times the die."]


Board = Mapping[str, Piece]

OPENING = tuple(
    Piece(f"{file}{rank}", seat, numbers[column % 2])
    for rank, (seat, numbers) in _HOME_RANKS.items()
    for column, file in enumerate(FILES)
)


def by_square(pieces: Iterable[Piece]) -> dict[str, Piece]:
    return {piece.square: piece for piece in pieces}


@cache
def lines(square: str) -> tuple[tuple[str, ...], ...]:
    """In each direction, the squares from this one to the edge, the nearest first."""
    column, rank = SQUARES[square]
    paths = ([(column + across * far, rank + up * far) for far in RANKS] for across, up in _DIRECTIONS)
    return tuple(tuple(_SQUARE_AT[point] for point in path if point in _SQUARE_AT) for path in paths)


@cache
def open_lines(square: str) -> tuple[tuple[str, ...], ...]:
    """The same lines, each cut short before its first X."""
    return tuple(tuple(takewhile(lambda step: step not in X_SQUARES, line)) for line in lines(square))


def landings(board: Board, piece: Piece, die: int, movement: Movement) -> Iterator[str]:
    """Where the piece can land, leaving aside any duty to capture."""
    reach = die * piece.number
    for line in open_lines(piece.square):
        for square in line[reach - 1 : reach] if movement is Movement.EXACT else line[:reach]:
            occupant = board.get(square)
            if occupant is None or occupant.seat != piece.seat:
                yield square
            if occupant:
                break


def routes(board: Board, seat: int, die: int, movement: Movement) -> list[tuple[str, str]]:
    """The origin and destination of each of the seat's legal moves."""
    possible = [
        (piece.square, square)
        for piece in board.values()
        if piece.seat == seat
        for square in landings(board, piece, die, movement)
    ]
    if movement is Movement.EXACT:
        return possible
    return [route for route in possible if route[1] in board] or possible
