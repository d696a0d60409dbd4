"""What anyone sees of Jocasta: the whole position."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from rules_engine.titles.jocasta.board import X_SQUARES, Movement, Piece
from rules_engine.titles.jocasta.state import QUIET_TURN_LIMIT, PieceMoved, State


@dataclass(frozen=True, slots=True)
class View:
    seat: Annotated[int | None, "The viewer's seat. Null for a spectator."]
    movement: Annotated[Movement, "Whether a piece goes exactly its reach, or up to it."]
    pieces: Annotated[tuple[Piece, ...], "Every piece on the board."]
    x_squares: Annotated[tuple[str, ...], "The squares that no piece may cross or stop on."]
    to_move: Annotated[int | None, "The seat to move. Null once the game is over."]
    die: Annotated[int | None, "That seat's roll. Null once the game is over."]
    scores: Annotated[tuple[int, ...], "By seat, the sum of the numbers that it has captured."]
    quiet_turns: Annotated[int, "Turns in a row without a capture."]
    quiet_turn_limit: Annotated[int, "How many such turns end the game."]
    last_move: Annotated[PieceMoved | None, "The last move of a piece, whatever passes have followed."]


def view(state: State, seat: int | None) -> View:
    return View(
        seat=seat,
        movement=state.movement,
        pieces=state.pieces,
        x_squares=X_SQUARES,
        to_move=state.to_move,
        die=state.die,
        scores=state.scores,
        quiet_turns=state.quiet_turns,
        quiet_turn_limit=QUIET_TURN_LIMIT,
        last_move=state.last_move,
    )


def imagine(seen: View, rng: Random) -> State:
    return State(
        seen.movement, seen.pieces, seen.to_move, seen.die, seen.scores, seen.quiet_turns, seen.last_move
    )
