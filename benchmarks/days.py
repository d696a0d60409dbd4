"""How many days and visits a game takes people who look in a few times a day. `benchmarks.visits` prints it.

Each person's day is cut into as many equal parts as they have looks, and they look once in each, at a random
time, but miss one look in seven. At a look they make every move that awaits them, as `easy` would. Bots and
formalities take no time. A visit is a look at which there was a move to make. No move is queued or automatic.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from random import Random
from statistics import fmean, quantiles

from games.web.lobby.lengths import FOUR_KINGDOMS
from rules_engine import bots, referee, registry
from rules_engine.chance import RandomChance
from rules_engine.referee import Position
from rules_engine.rounds import round_of

MISSED = 1 / 7


@dataclass(frozen=True)
class Figures:
    days: float
    # Nine games in ten take no longer.
    slow_days: float
    # For each person.
    visits: float


def moves_of(slug: str, options: Mapping[str, object], players: int, number: int) -> list[list[int]]:
    """Plays a game, and gives the seats that were asked for a move, in order, in each chain of turns.

    An ordinary game is one chain, and a match has one for each round.
    """
    game, rng = registry.find(slug), Random(number)
    chance = RandomChance(rng)
    position: Position = referee.start(game, players, options, chance).position
    chains: dict[int, list[int]] = {}
    while not position.over:
        seat = position.waiting_on[0]
        move = position.formality(seat)
        if move is None:
            move = bots.choose(game, "easy", position.view(seat), position.legal_moves(seat), rng)
            chains.setdefault(round_of(move) or 0, []).append(seat)
        position = referee.play(position, seat, move, chance).position
    return list(chains.values())


def timed(chains: Iterable[list[int]], people: int, looks: int, rng: Random) -> tuple[float, float]:
    """The days until the last move, and each person's visits. The people have the first seats."""
    left = [asked for chain in chains if (asked := [seat for seat in reversed(chain) if seat < people])]
    visits = 0
    for part in count():
        for when, person in sorted((rng.random(), person) for person in range(people)):
            if rng.random() < MISSED:
                continue
            visits += any(chain[-1] == person for chain in left)
            for chain in left:
                while chain and chain[-1] == person:
                    chain.pop()
            left = [chain for chain in left if chain]
            if not left:
                return (part + when) / looks, visits / people
    raise AssertionError


def measure(games: Iterable[list[list[int]]], people: int, looks: int) -> Figures:
    days, visits = zip(
        *(timed(chains, people, looks, Random(n)) for n, chains in enumerate(games)), strict=True
    )
    return Figures(fmean(days), quantiles(days, n=10)[-1], fmean(visits))


def report(games: int) -> None:
    """Prints the figures for a full table, and then the new-table form's estimates."""
    played = {
        (length.key, players): [moves_of(length.slug, length.options, players, n) for n in range(games)]
        for length in FOUR_KINGDOMS.offered
        for players in length.days
    }
    print("| Four people | Days at one look | At two | At four | Slowest tenth, at two | Visits a player |")
    print("|---|---|---|---|---|---|")
    for length in FOUR_KINGDOMS.offered:
        one, two, four = (measure(played[length.key, 4], 4, looks) for looks in (1, 2, 4))
        figures = (one.days, two.days, four.days, two.slow_days, two.visits)
        print(f"| {length.title} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")
    print("\nDays at two looks, by seats and people:")
    for length in FOUR_KINGDOMS.offered:
        days = {
            players: {
                people: round(measure(played[length.key, players], people, 2).days) for people in counts
            }
            for players, counts in length.days.items()
        }
        print(f"{length.title}: {days}")
