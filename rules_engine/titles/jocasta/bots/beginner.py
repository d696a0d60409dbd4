"""Jocasta's easy bot. It scores a few moves by what they capture, what they risk and what they threaten."""

from collections.abc import Iterator
from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.jocasta.board import Board, Movement, Piece, by_square, open_lines
from rules_engine.titles.jocasta.rules import PASS, route_of
from rules_engine.titles.jocasta.state import WINNING_SCORE
from rules_engine.titles.jocasta.view import View

DIE = range(1, 7)
MOVES_WEIGHED = 10
# The weight of a threat. It is small because the threatened piece may move away first. With `up-to` it is
# zero, because captures are compulsory and a threat can force a bad one.
THREAT_WORTH = {Movement.EXACT: 0.2, Movement.UP_TO: 0.0}


def easy(view: View, moves: Moves, rng: Random) -> str:
    if PASS in moves:
        return PASS
    board = by_square(view.pieces)
    seat = board[route_of(moves[0])[0]].seat

    def gain(move: str) -> int:
        victim = board.get(route_of(move)[1])
        return victim.number if victim else 0

    def worth(move: str) -> float:
        after = _moved(board, *route_of(move))
        reply = _takings(after, 1 - seat, view.movement)
        return gain(move) - reply + THREAT_WORTH[view.movement] * _takings(after, seat, view.movement)

    shortlist = sorted(rng.sample(moves, len(moves)), key=gain, reverse=True)[:MOVES_WEIGHED]
    if view.scores[seat] + gain(shortlist[0]) >= WINNING_SCORE:
        return shortlist[0]
    return max(shortlist, key=worth)


def _moved(board: Board, origin: str, destination: str) -> Board:
    after = dict(board)
    piece = after.pop(origin)
    after[destination] = Piece(destination, piece.seat, piece.number)
    return after


def _takings(board: Board, seat: int, movement: Movement) -> float:
    """The points that the seat can expect to capture on its next roll."""
    best = dict.fromkeys(DIE, 0)
    for victim, rolls in _captures(board, seat, movement):
        for die in rolls:
            best[die] = max(best[die], victim.number)
    return sum(best.values()) / len(DIE)


def _captures(board: Board, seat: int, movement: Movement) -> Iterator[tuple[Piece, list[int]]]:
    """Each capture that the seat could make: the victim, and the rolls that would let it."""
    exact = movement is Movement.EXACT
    for piece in (piece for piece in board.values() if piece.seat == seat):
        for line in open_lines(piece.square):
            for distance, square in enumerate(line, 1):
                if (other := board.get(square)) is None:
                    continue
                if other.seat != seat and (rolls := _rolls(piece.number, distance, exact)):
                    yield other, rolls
                if not exact:
                    break


def _rolls(number: int, distance: int, exact: bool) -> list[int]:
    return [die for die in DIE if number * die == distance or (number * die > distance and not exact)]
