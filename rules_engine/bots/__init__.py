"""Bots by level. Search that suits any game lives here; a game's own knowledge is in its folder."""

import hmac
from collections.abc import Sequence
from random import Random
from typing import Any

from rules_engine import rounds
from rules_engine.errors import SetupError
from rules_engine.phrases import listing, quoted
from rules_engine.protocol import AnyGame, Moves, Strategy
from rules_engine.referee import Position

LEVELS = ("random", "easy", "normal", "hard")


def at_random(view: object, moves: Moves, rng: Random) -> str:
    return rng.choice(moves)


def levels(game: AnyGame) -> tuple[str, ...]:
    return tuple(level for level in LEVELS if level == "random" or level in game.bots)


def strategy(game: AnyGame, level: str) -> Strategy[Any]:
    if level not in levels(game):
        offer = listing(levels(game))
        raise SetupError("bot", f"{game.title} has no bot of level {quoted(level)}. It has {offer}.")
    return game.bots.get(level, at_random)


def choose(game: AnyGame, level: str, view: object, moves: Sequence[str], rng: Random) -> str:
    """Choose one of `moves` for the seat whose turn it is.

    If the move is an aside (see `Game.asides`), it is still that seat's turn, so call this again.
    """
    return moves[0] if len(moves) == 1 else strategy(game, level)(view, tuple(moves), rng)


def choose_in_round(position: Position, seat: int, number: int, level: str, key: bytes) -> str:
    """A bot's move in one round of a match, which must await the seat.

    It depends only on `key` and on what the seat has seen of that round: not on the other rounds, the order
    in which they are played, or the machine's speed.
    """
    made = position.rounds[number - 1].moves_made[seat]
    rng = Random(hmac.digest(key, f"bot:{number}:{seat}:{made}".encode(), "sha256"))
    moves = rounds.moves_in(number, position.legal_moves(seat))
    return choose(position.game, level, position.view(seat), moves, rng)
