"""Every set-up of a game, and one seeded game of random moves in each."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from random import Random

from rules_engine import referee, registry, rounds
from rules_engine.chance import RandomChance
from rules_engine.errors import SetupError
from rules_engine.protocol import AnyGame, OptionValue
from rules_engine.referee import Position, Transition

MOST_MOVES = 5000
# A package's game may be short and have few set-ups, so it is played at least this often.
LEAST_GAMES = 16
# Our own games' options that only set the length, and the one at which every mix of the others is played.
LENGTHS = {"gold": "10", "laps": "1"}

Chooser = Callable[[Position, Random], tuple[int, str]]


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    players: int
    options: tuple[tuple[str, OptionValue], ...]
    # Tells apart several games with the same seats and options.
    deal: int = 1

    def __str__(self) -> str:
        chosen = [name if value is True else value for name, value in self.options if value]
        chosen += [f"deal{self.deal}"] * (self.deal > 1)
        return "-".join((self.game.slug, f"v{self.game.rules}", str(self.players), *chosen))

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def viewers(self) -> tuple[int | None, ...]:
        return (*self.seats, None)

    @property
    def names(self) -> tuple[str, ...]:
        return ("north", "east", "south", "west")[: self.players]


@dataclass(frozen=True)
class Moment:
    """A transition and its cause. The opening has no `before` and no `seat`."""

    before: Position | None
    seat: int | None
    transition: Transition
    chance_lines: tuple[str, ...]

    @property
    def position(self) -> Position:
        return self.transition.position

    @property
    def cause(self) -> tuple[Position, int]:
        """The position before, and the seat that moved. Not for the opening."""
        assert self.before is not None and self.seat is not None
        return self.before, self.seat


@cache
def setups(game: AnyGame) -> tuple[Setup, ...]:
    found = []
    choices = [[(option.name, value) for value in option.values] for option in game.options]
    for players, options in product(game.seat_counts, product(*choices)):
        other_length = any(LENGTHS.get(name, value) != value for name, value in options)
        if other_length and any(value is True for _, value in options) and game in registry.VERSIONS:
            continue
        try:
            referee.settle_options(game, players, dict(options))
        except SetupError:
            continue
        found.append(Setup(game, players, options))
    deals = 1 if game in registry.VERSIONS else -(-LEAST_GAMES // len(found))
    return tuple(replace(setup, deal=deal) for setup in found for deal in range(1, deals + 1))


def fullest(game: AnyGame) -> tuple[Setup, ...]:
    """For each seat count, the last option mix: the one with everything switched on."""
    return tuple({setup.players: setup for setup in setups(game)}.values())


def fullest_one(game: AnyGame) -> tuple[Setup, ...]:
    """For a check of the whole game, which runs once."""
    return fullest(game)[-1:]


def verb_of(move: str) -> str:
    return rounds.split(move)[1].split()[0]


def any_move(position: Position, rng: Random) -> tuple[int, str]:
    """Picks the verb first, so that a verb with many spellings does not crowd out the others."""
    seat = rng.choice(position.waiting_on)
    if position.game.asides and rng.random() < 0.1:
        seat = rng.choice([seat for seat in range(position.players) if position.legal_moves(seat)])
    by_verb: dict[str, list[str]] = {}
    for move in position.legal_moves(seat):
        by_verb.setdefault(verb_of(move), []).append(move)
    # Passing often is what reaches a game's later phases.
    verb = "pass" if "pass" in by_verb and rng.random() < 0.5 else rng.choice(list(by_verb))
    return seat, rng.choice(by_verb[verb])


def play_on(position: Position, rng: Random, choose: Chooser = any_move) -> Iterator[Moment]:
    """Each moment from here to the end."""
    for _ in range(MOST_MOVES):
        if position.over:
            return
        seat, move = choose(position, rng)
        chance = RandomChance(rng)
        transition = referee.play(position, seat, move, chance)
        yield Moment(position, seat, transition, tuple(chance.lines))
        position = transition.position
    raise AssertionError(f"{position.game.title} did not end within {MOST_MOVES} moves.")


@cache
def playthrough(setup: Setup) -> tuple[Moment, ...]:
    rng = Random(str(setup))
    chance = RandomChance(rng)
    opening = referee.start(setup.game, setup.players, dict(setup.options), chance)
    return (Moment(None, None, opening, tuple(chance.lines)), *play_on(opening.position, rng))


@cache
def landmarks(setup: Setup) -> list[int]:
    """Indexes of the moments for costly checks: the first of each kind, an even spread, and the last."""
    moments = playthrough(setup)
    first: dict[tuple[type, ...], int] = {}
    for index, moment in enumerate(moments):
        first.setdefault(tuple(type(told.event) for told in moment.transition.events), index)
    return sorted({*first.values(), *range(0, len(moments), len(moments) // 6 + 1), len(moments) - 1})


def landmark_positions(setup: Setup) -> list[Position]:
    return [playthrough(setup)[index].position for index in landmarks(setup)]


def digest(setup: Setup) -> str:
    """A hash of all that a playthrough showed, which takes in the order of every list."""
    shown: list[object] = [
        (moment.transition.move, moment.chance_lines, moment.transition.events)
        for moment in playthrough(setup)
    ]
    for position in landmark_positions(setup):
        view = position.view(0)
        shown += (position.state, view, setup.game.imagine(view, Random(0)), position.outcome)
        shown += map(position.legal_moves, setup.seats)
    return hashlib.sha256(repr(shown).encode()).hexdigest()
