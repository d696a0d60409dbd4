"""Which moves a player has asked the site to make. A match has a queue, and an only move, in each round."""

from collections.abc import Iterable, Sequence

from rules_engine import rounds
from rules_engine.referee import Position


def awaiting(position: Position, seat: int) -> Sequence[int | None]:
    """The rounds in which an awaited seat must move. A game that is no match is one round, None."""
    return position.rounds_awaiting(seat) if position.game.match else (None,)


def outside(number: int | None, moves: Iterable[str]) -> list[str]:
    """The moves that are in the other rounds."""
    return [move for move in moves if rounds.round_of(move) != number]


def by_round(position: Position, seat: int, queue: Sequence[str], only_move: bool) -> dict[int | None, str]:
    """The move that is asked for in each round that awaits the seat, leaving out those that have none."""
    game = position.game
    standing = game.foresight.standing if game.foresight else ()
    legal = [move for move in position.legal_moves(seat) if move not in game.asides] if only_move else []
    found = {}
    for number in awaiting(position, seat):
        moves = rounds.moves_in(number, legal)
        if queued := rounds.moves_in(number, queue):
            found[number] = queued[0]
        elif len(moves) == 1 and moves[0] not in standing:
            found[number] = moves[0]
    return found
