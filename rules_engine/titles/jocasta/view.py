"""What anyone sees of Jocasta: the whole position."""

from dataclasses import dataclass
from random import Random

from rules_engine.titles.jocasta.board import X_SQUARES, Movement, Piece
from rules_engine.titles.jocasta.state import QUIET_TURN_LIMIT, PieceMoved, State


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    movement: Movement
    pieces: tuple[Piece, ...]
    x_squares: tuple[str, ...]
    # The seat to move and its roll; both None once the game is over.
    to_move: int | None
    die: int | None
    scores: tuple[int, ...]
    # Turns in a row without a capture, and how many of them end the game.
    quiet_turns: int
    quiet_turn_limit: int
    # The last piece to move, whatever passes have followed.
    last_move: PieceMoved | None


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
