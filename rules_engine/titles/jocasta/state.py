"""Jocasta's state and events. Nothing is hidden."""

from dataclasses import dataclass

from rules_engine.titles.jocasta.board import Movement, Piece

WINNING_SCORE = 40
HIGHEST_SAFE_SCORE = 45
QUIET_TURN_LIMIT = 40


@dataclass(frozen=True, slots=True)
class DieRolled:
    seat: int
    die: int


@dataclass(frozen=True, slots=True)
class PieceMoved:
    seat: int
    number: int
    origin: str
    destination: str
    # The number of the piece that it took.
    captured: int | None


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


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
