"""Jocasta's beginner: it takes the biggest piece on offer, and minds only the piece that it moves."""

from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.jocasta.board import Board, Movement, Piece, by_square, open_lines
from rules_engine.titles.jocasta.rules import PASS, route_of
from rules_engine.titles.jocasta.view import View

DIE = range(1, 7)
# A threat may be dodged or returned, so it is worth less than the same danger.
THREAT_WORTH = 0.5


def easy(view: View, moves: Moves, rng: Random) -> str:
    if PASS in moves:
        return PASS
    board = by_square(view.pieces)
    return max(moves, key=lambda move: (_worth(board, *route_of(move), view.movement), rng.random()))


def _worth(board: Board, origin: str, destination: str, movement: Movement) -> float:
    others = dict(board)
    piece = others.pop(origin)
    gain = board[destination].number if destination in board else 0
    return gain + _outlook(others, piece, destination, movement) - _outlook(others, piece, origin, movement)


def _outlook(others: Board, piece: Piece, square: str, movement: Movement) -> float:
    """The points that the piece can hope to take from this square, less those that it risks there."""
    threat = danger = 0.0
    for line in open_lines(square):
        in_line = [(distance, others[step]) for distance, step in enumerate(line, 1) if step in others]
        for distance, other in in_line if movement is Movement.EXACT else in_line[:1]:
            if other.seat != piece.seat:
                threat = max(threat, other.number * _chance(piece.number, distance, movement))
                danger = max(danger, piece.number * _chance(other.number, distance, movement))
    return THREAT_WORTH * threat - danger


def _chance(number: int, distance: int, movement: Movement) -> float:
    """The chance of a roll that carries this number that far."""
    if movement is Movement.EXACT:
        return sum(number * die == distance for die in DIE) / len(DIE)
    return sum(number * die >= distance for die in DIE) / len(DIE)
