"""Bots by level. Search that suits any game lives here; a game's own knowledge is in its folder."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rules_engine.errors import SetupError
from rules_engine.phrases import listing, quoted
from rules_engine.protocol import AnyGame, Moves, Strategy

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
