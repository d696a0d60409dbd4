"""Jocasta's turns and its end."""

from dataclasses import replace

from rules_engine.protocol import Chance, Moves, Options, Outcome, Reason, Seats, Step, Told, to_all
from rules_engine.titles.jocasta.board import OPENING, Movement, by_square, routes
from rules_engine.titles.jocasta.state import (
    HIGHEST_SAFE_SCORE,
    QUIET_TURN_LIMIT,
    WINNING_SCORE,
    DieRolled,
    Passed,
    PieceMoved,
    State,
)

PASS = "pass"
REASONS = {
    "went_over": Reason(
        f"The other side went over {HIGHEST_SAFE_SCORE} points.",
        to_loser=f"You went over {HIGHEST_SAFE_SCORE} points.",
        about_loser=f"{{loser}} went over {HIGHEST_SAFE_SCORE} points.",
    ),
    "points": Reason(f"The first to capture {WINNING_SCORE} points wins."),
    "quiet": Reason(f"After {QUIET_TURN_LIMIT} turns without a capture, the higher score wins."),
    "quiet_level": Reason(f"After {QUIET_TURN_LIMIT} turns without a capture, the scores were level."),
}


def route_of(move: str) -> tuple[str, str]:
    _, origin, destination = move.split()
    return origin, destination


def start(players: int, options: Options, chance: Chance) -> Step[State]:
    return _open_turn(State(Movement(str(options["movement"])), OPENING, None, None), 0, chance)


def waiting_on(state: State) -> Seats:
    return () if state.to_move is None else (state.to_move,)


def legal_moves(state: State, seat: int) -> Moves:
    if seat != state.to_move or state.die is None:
        return ()
    found = routes(by_square(state.pieces), seat, state.die, state.movement)
    return tuple(f"move {origin} {destination}" for origin, destination in found) or (PASS,)


def formality(state: State, seat: int) -> str | None:
    return PASS if legal_moves(state, seat) == (PASS,) else None


def apply(state: State, seat: int, move: str, chance: Chance) -> Step[State]:
    if move == PASS:
        after, told = replace(state, quiet_turns=state.quiet_turns + 1), to_all(Passed(seat))
    else:
        after = _move_piece(state, *route_of(move))
        told = to_all(after.last_move)
    if outcome(after):
        return Step(replace(after, to_move=None, die=None), (told,))
    return _open_turn(after, 1 - seat, chance, told)


def _open_turn(state: State, seat: int, chance: Chance, *earlier: Told) -> Step[State]:
    die = chance.die()
    return Step(replace(state, to_move=seat, die=die), (*earlier, to_all(DieRolled(seat, die))))


def _move_piece(state: State, origin: str, destination: str) -> State:
    board = by_square(state.pieces)
    piece = board[origin]
    captured = board.pop(destination).number if destination in board else None
    board[origin] = replace(piece, square=destination)
    points = list(state.scores)
    points[piece.seat] += captured or 0
    return replace(
        state,
        pieces=tuple(board.values()),
        scores=tuple(points),
        quiet_turns=0 if captured else state.quiet_turns + 1,
        last_move=PieceMoved(piece.seat, piece.number, origin, destination, captured),
    )


def scores(state: State) -> tuple[int, ...]:
    return state.scores


def outcome(state: State) -> Outcome | None:
    best = max(state.scores)
    leaders = tuple(seat for seat, score in enumerate(state.scores) if score == best)
    if best > HIGHEST_SAFE_SCORE:
        return Outcome.of((1 - leaders[0],), "went_over", REASONS)
    if best >= WINNING_SCORE:
        return Outcome.of(leaders, "points", REASONS)
    if state.quiet_turns >= QUIET_TURN_LIMIT:
        return Outcome.of(leaders, "quiet" if len(leaders) == 1 else "quiet_level", REASONS)
    return None
