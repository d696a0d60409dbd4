"""Plays one game between bots, and measures the CPU time that each seat uses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from time import thread_time
from typing import Any

from rules_engine import bots, codec, referee, registry
from rules_engine.arena.deals import Deal
from rules_engine.bots.files import BotError, BotFile, is_file
from rules_engine.errors import IllegalMoveError
from rules_engine.protocol import Options, Strategy
from rules_engine.referee import Position


@dataclass(frozen=True, slots=True)
class Contest:
    """A game, and the name of a bot for each seat.

    A name is a built-in level, the path of a bot file, or a key of `guests`, which holds extra strategies.
    """

    slug: str
    names: tuple[str, ...]
    seed: int = 0
    options: Options = field(default_factory=dict)
    guests: Mapping[str, Strategy[Any]] = field(default_factory=dict)

    def check(self) -> None:
        """Raises a `SetupError` if this cannot be played."""
        referee.settle_options(registry.find(self.slug), len(self.names), self.options)
        for name in self.names:
            self.strategy(name)

    def strategy(self, name: str) -> Strategy[Any]:
        if name in self.guests:
            return self.guests[name]
        if is_file(name):
            bot = BotFile(name)
            return lambda view, moves, rng: bot.choose(self.slug, codec.encode(view), moves, rng)
        return bots.strategy(registry.find(self.slug), name)

    def seatings(self) -> tuple[tuple[str, ...], ...]:
        """The different rotations of the names. Each deal is played once in each."""
        turned = (self.names[shift:] + self.names[:shift] for shift in range(len(self.names)))
        return tuple(dict.fromkeys(turned))


@dataclass(frozen=True, slots=True)
class Effort:
    """The CPU time that a bot used, counting only moves where it had a choice."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(
            self.moves + other.moves, self.seconds + other.seconds, max(self.slowest, other.slowest)
        )


@dataclass(frozen=True, slots=True)
class Bout:
    """The result of one game, by seat. `shares` splits the win between the winners, and adds up to 1."""

    deal: int
    names: tuple[str, ...]
    shares: tuple[float, ...]
    scores: tuple[int, ...]
    efforts: tuple[Effort, ...]


def play(contest: Contest, number: int) -> Bout:
    """Game `number` of a contest. It depends on nothing else, so any process can play it."""
    seatings = contest.seatings()
    deal, rotation = divmod(number, len(seatings))
    names = seatings[rotation]
    strategies = [contest.strategy(name) for name in names]
    rngs = [Random(f"{contest.seed}:{number}:{seat}") for seat in range(len(names))]
    efforts = [Effort()] * len(names)
    chance = Deal(f"{contest.seed}:{deal}")
    position = referee.start(registry.find(contest.slug), len(names), contest.options, chance).position
    while not position.over:
        seat = position.waiting_on[0]
        try:
            move, effort = _think(position, seat, strategies[seat], rngs[seat], is_file(names[seat]))
            position = _played(position, seat, move, chance, names[seat])
        except BotError as error:
            raise BotError(f"In game {number + 1}, at seat {seat}, {error}") from None
        efforts[seat] += effort
    return Bout(deal, names, _shares(position.winners, len(names)), position.scores, tuple(efforts))


def _played(position: Position, seat: int, move: str, chance: Deal, name: str) -> Position:
    try:
        return referee.play(position, seat, move, chance).position
    except IllegalMoveError as error:
        if not is_file(name):
            raise
        raise BotFile(name).illegal(move, str(error), position.legal_moves(seat)) from None


def _think(
    position: Position, seat: int, strategy: Strategy[Any], rng: Random, always_ask: bool
) -> tuple[str, Effort]:
    """A bot file is asked even for an only move, as it is on a site."""
    moves = position.legal_moves(seat)
    if forced := (moves[0] if len(moves) == 1 and not always_ask else position.formality(seat)):
        return forced, Effort()
    view = position.view(seat)
    began = thread_time()
    move = strategy(view, moves, rng)
    seconds = thread_time() - began
    return move, Effort(1, seconds, seconds) if len(moves) > 1 else Effort()


def _shares(winners: Sequence[int], players: int) -> tuple[float, ...]:
    # All sides have the same number of seats, so splitting evenly between seats also does so between sides.
    return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(players))
