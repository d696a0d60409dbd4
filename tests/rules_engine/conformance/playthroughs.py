"""Every game in every set-up, and one seeded game of random moves in each."""

import hashlib
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from rules_engine import referee, registry, rounds
from rules_engine.chance import RandomChance
from rules_engine.errors import SetupError
from rules_engine.protocol import AnyGame
from rules_engine.referee import Position, Transition
from tests.rules_engine import high_card

# The example is left out if a copy of it has been registered.
GAMES = tuple({(game.slug, game.rules): game for game in (high_card.GAME, *registry.VERSIONS)}.values())
MOST_MOVES = 5000
# Options that only set a game's length, and the length at which every mix of the others is played.
LENGTHS = {"gold": "10", "laps": "1"}


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    players: int
    options: tuple[tuple[str, object], ...]

    def __str__(self):
        chosen = [name if value is True else value for name, value in self.options if value]
        return "-".join((self.game.slug, f"v{self.game.rules}", str(self.players), *chosen))

    @property
    def seats(self):
        return range(self.players)

    @property
    def viewers(self):
        return (*self.seats, None)

    @property
    def names(self):
        return ("north", "east", "south", "west")[: self.players]


@dataclass(frozen=True)
class Moment:
    """A transition and its cause. The opening has no `before` and no `seat`."""

    before: Position | None
    seat: int | None
    transition: Transition
    chance_lines: tuple[str, ...]

    @property
    def position(self):
        return self.transition.position


def _setups():
    for game in GAMES:
        choices = [[(option.name, value) for value in option.values] for option in game.options]
        for players, *options in product(game.seat_counts, *choices):
            other_length = any(LENGTHS.get(name, value) != value for name, value in options)
            if other_length and any(value is True for _, value in options):
                continue
            try:
                referee.settle_options(game, players, dict(options))
            except SetupError:
                continue
            yield Setup(game, players, tuple(options))


SETUPS = tuple(_setups())
# For each game and seat count, the last option mix: the one with everything switched on.
FULLEST = tuple({(setup.game, setup.players): setup for setup in SETUPS}.values())


def verb_of(move):
    return rounds.split(move)[1].split()[0]


def any_move(position, rng):
    """Picks the verb first, so that a verb with many spellings does not crowd out the others."""
    seat = rng.choice(position.waiting_on)
    if position.game.asides and rng.random() < 0.1:
        seat = rng.choice([seat for seat in range(position.players) if position.legal_moves(seat)])
    by_verb = {}
    for move in position.legal_moves(seat):
        by_verb.setdefault(verb_of(move), []).append(move)
    # Passing often is what reaches a game's later phases.
    verb = "pass" if "pass" in by_verb and rng.random() < 0.5 else rng.choice(list(by_verb))
    return seat, rng.choice(by_verb[verb])


def play_on(position, rng, choose=any_move):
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
def playthrough(setup):
    rng = Random(str(setup))
    chance = RandomChance(rng)
    opening = referee.start(setup.game, setup.players, dict(setup.options), chance)
    return (Moment(None, None, opening, tuple(chance.lines)), *play_on(opening.position, rng))


@cache
def landmarks(setup):
    """Indexes of the moments for costly checks: the first of each kind, an even spread, and the last."""
    moments = playthrough(setup)
    first = {}
    for index, moment in enumerate(moments):
        first.setdefault(tuple(type(told.event) for told in moment.transition.events), index)
    return sorted({*first.values(), *range(0, len(moments), len(moments) // 6 + 1), len(moments) - 1})


def landmark_positions(setup):
    return [playthrough(setup)[index].position for index in landmarks(setup)]


def digest(setup):
    """A hash of all that a playthrough showed, which takes in the order of every list."""
    shown = [
        (moment.transition.move, moment.chance_lines, moment.transition.events)
        for moment in playthrough(setup)
    ]
    for position in landmark_positions(setup):
        view = position.view(0)
        shown += (position.state, view, setup.game.imagine(view, Random(0)), position.outcome)
        shown += map(position.legal_moves, setup.seats)
    return hashlib.sha256(repr(shown).encode()).hexdigest()
