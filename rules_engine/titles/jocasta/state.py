"""Jocasta's state and events. Nothing is hidden."""

from dataclasses import dataclass
from typing import Annotated

from rules_engine.titles.jocasta.board import Movement, Piece

WINNING_SCORE = 40
HIGHEST_SAFE_SCORE = 45
QUIET_TURN_LIMIT = 40


@dataclass(frozen=True, slots=True)
class DieRolled:
    seat: Annotated[int, "The seat whose turn opens."]
    die: Annotated[int, "The roll, from 1 to 6."]


@dataclass(frozen=True, slots=True)
class PieceMoved:
    seat: Annotated[int, "The seat that moved."]
    number: Annotated[int, "The number on the piece."]
    origin: Annotated[str, "The square that it left."]
    destination: Annotated[str, "The square that it reached."]
    captured: Annotated[int | None, "The number of the piece that it took, or null."]


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Annotated[int, "The seat that had no move."]


Event = DieRolled | PieceMoved | Passed
EVENT_TYPES = (DieRolled, PieceMoved, Passed)


@dataclass(frozen=True, slots=True)
class State:
    movement: Movement
    pieces: tuple[Piece, ...]
    # The seat to move and its roll; both None once the game is over.
    to_move: int | None
    die: int | None
    scores: tuple[int, ...] = (0, 0)
    quiet_turns: int = 0
    # A pass leaves this as it was.
    last_move: PieceMoved | None = None
