"""Jocasta in words, and its board in plain text."""

from rules_engine.phrases import counted, listing, quoted
from rules_engine.protocol import Names
from rules_engine.sentences import say
from rules_engine.titles.jocasta.board import (
    FILES,
    RANKS,
    SQUARES,
    X_SQUARES,
    Board,
    Movement,
    Piece,
    by_square,
    lines,
    routes,
)
from rules_engine.titles.jocasta.rules import PASS, route_of
from rules_engine.titles.jocasta.state import DieRolled, Event, Passed, PieceMoved
from rules_engine.titles.jocasta.view import View

COLOURS = ("red", "white")


def label(view: View, move: str) -> str:
    if move == PASS:
        return "Pass: no piece can move"
    board = by_square(view.pieces)
    origin, destination = route_of(move)
    capture = f", capturing a {board[destination].number}" if destination in board else ""
    return f"Move the {board[origin].number} from {origin} to {destination}{capture}"


def why_not(view: View, move: str) -> str:
    if view.die is None:
        return "The game is over."
    if move == PASS:
        return "You have a piece that can move, so you cannot pass."
    board = by_square(view.pieces)
    match move.split():
        case ["move", origin, destination]:
            if strange := [square for square in (origin, destination) if square not in SQUARES]:
                return f"There is no square {quoted(strange[0])}. The board runs from a1 to j10."
            if origin not in board or board[origin].seat != view.seat:
                return f"You have no piece on {origin}."
            piece = board[origin]
            return _obstacle(board, piece, destination, view.die, view.movement) or _duty(view, piece.seat)
    return f'{quoted(move)} is not a move here. Give two squares, as in "move a2 b3".'


def _obstacle(board: Board, piece: Piece, destination: str, die: int, movement: Movement) -> str | None:
    if destination == piece.square:
        return "A piece must leave its square."
    line = next((line for line in lines(piece.square) if destination in line), None)
    if line is None:
        return (
            f"A piece travels in one straight line, and there is none from {piece.square} to {destination}."
        )
    path = line[: line.index(destination) + 1]
    exact, reach = movement is Movement.EXACT, die * piece.number
    if len(path) > reach or (exact and len(path) < reach):
        travels = f"{'exactly' if exact else 'at most'} {counted(reach, 'square')}"
        away = f"{destination} is {len(path)} away"
        return f"With a roll of {die} your {piece.number} travels {travels}, and {away}."
    if crossed := [square for square in path if square in X_SQUARES]:
        return f"A piece cannot {'land on' if crossed[0] == destination else 'cross'} the X on {crossed[0]}."
    if not exact and (jumped := [square for square in path[:-1] if square in board]):
        return f"The piece on {jumped[0]} is in the way, and pieces cannot jump at this table."
    if destination in board and board[destination].seat == piece.seat:
        return f"Your own piece is on {destination}."
    return None


def _duty(view: View, seat: int) -> str:
    captures = routes(by_square(view.pieces), seat, view.die or 0, view.movement)
    targets = listing(sorted({destination for _, destination in captures}), "or")
    return f"You must capture when you can, and you can on {targets}."


def narrate(event: Event, names: Names) -> str:
    match event:
        case DieRolled(seat, die):
            return say(names, seat, "You rolled a {die}.", "{name} rolled a {die}.", die=die)
        case Passed(seat):
            return say(names, seat, "You could not move and passed.", "{name} could not move and passed.")
        case PieceMoved(seat, number, origin, destination, captured):
            if captured:
                you = "You moved a {piece} from {origin} to {to} and captured a {captured}."
                other = "{name} moved a {piece} from {origin} to {to} and captured a {captured}."
            else:
                you = "You moved a {piece} from {origin} to {to}."
                other = "{name} moved a {piece} from {origin} to {to}."
            return say(
                names, seat, you, other, piece=number, origin=origin, to=destination, captured=captured
            )


def describe(view: View, names: Names) -> tuple[str, ...]:
    sides = (
        say(
            names,
            seat,
            "You ({colour}, {letter}): {points}.",
            "{name} ({colour}, {letter}): {points}.",
            colour=colour,
            letter=colour[0].upper(),
            points=counted(view.scores[seat], "point"),
        )
        for seat, colour in enumerate(COLOURS)
    )
    text = [" ".join(sides), *_diagram(by_square(view.pieces))]
    if view.to_move is not None and view.die:
        rolled = narrate(DieRolled(view.to_move, view.die), names)
        if view.movement is Movement.EXACT:
            text.append(f"{rolled} A piece travels exactly {view.die} times its number.")
        else:
            text.append(f"{rolled} A piece travels up to {view.die} times its number.")
    if view.quiet_turns:
        text.append(f"Turns without a capture: {view.quiet_turns} of {view.quiet_turn_limit}.")
    return tuple(text)


def _diagram(board: Board) -> list[str]:
    def cell(square: str) -> str:
        if piece := board.get(square):
            return f"{COLOURS[piece.seat][0].upper()}{piece.number}"
        return "X" if square in X_SQUARES else "."

    rows = [[str(rank), *(cell(f"{file}{rank}") for file in FILES)] for rank in reversed(RANKS)]
    return [" ".join(text.rjust(2) for text in row) for row in (*rows, ["", *FILES])]
