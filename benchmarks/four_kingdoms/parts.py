"""The measurements. Each prints its figures, with samples `scale` times the usual size."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from time import thread_time

from benchmarks.four_kingdoms import peer, rollouts
from benchmarks.four_kingdoms.plot import strength_plot
from benchmarks.four_kingdoms.rounds import Bot, margin
from rules_engine.arena import series
from rules_engine.arena.bouts import Contest
from rules_engine.arena.results import results_by_bot
from rules_engine.protocol import Moves, Options
from rules_engine.titles.four_kingdoms import GAME, bots
from rules_engine.titles.four_kingdoms.view import View

SEED = 2024
PLOT = Path(__file__).with_name("budget.svg")


def levels(scale: float) -> None:
    for first, second, games in (
        ("easy", "random", 1000),
        ("normal", "random", 100),
        ("normal", "easy", 200),
        ("hard", "random", 180),
        ("hard", "easy", 240),
    ):
        _games((first, second) * 2, scale * games)


def variations(scale: float) -> None:
    _games(("hard", "easy") * 2, scale * 40, {option.name: True for option in GAME.options})
    _games(("hard", "easy", "easy"), scale * 24, {"plague": True, "revolt": True})


def beside_peer(scale: float) -> None:
    ours, theirs = rollouts.rates()
    print(f"Rollouts a CPU-second: {ours:,.0f} against euchre's {theirs:,.0f}, or {ours / theirs:.2f} times")
    our_ms, their_ms = margin(bots.hard, peer.Ismcts(100), 12, SEED + 1).ms_a_move
    equal = peer.Ismcts(round(100 * our_ms / their_ms))
    print(f"At equal CPU, ISMCTS has {equal.simulations} simulations a move")
    _games(("hard", "ismcts") * 2, scale * 70, ismcts=equal)
    found = margin(bots.hard, peer.Ismcts(2000), _deals(scale * 44), SEED)
    print(f"Against 2,000 simulations: {found} against {found.ms_a_move[1]:.1f}")


def budget(scale: float) -> None:
    remembered: dict[tuple[View, int], str] = {}

    def hard(view: View, moves: Moves, rng: Random) -> str:
        """Every budget meets many of the same positions with the same seeds, so each is searched once."""
        key = view, hash(rng.getstate()[1])
        if key not in remembered:
            remembered[key] = bots.hard(view, moves, rng)
        return remembered[key]

    margins = {}
    for factor in (Fraction(2) ** power for power in range(-4, 4)):
        search = replace(bots.HARD, budget=bots.HARD.budget.scaled(float(factor)))
        margins[factor] = margin(partial(bots.choose, search), hard, _deals(scale * 180), SEED)
        print(f"Budget {factor} against hard: {margins[factor]}")
    PLOT.write_text(strength_plot(margins))


def solver(scale: float) -> None:
    never = partial(bots.choose, replace(bots.NORMAL, solved_from=0))
    for cards in (2, 3):
        solving = partial(bots.choose, replace(bots.NORMAL, solved_from=cards))
        print(
            f"Solving from {cards} cards against never: {margin(solving, never, _deals(scale * 200), SEED)}"
        )


def review(scale: float) -> None:
    """Appraises each of easy's positions twice, to see how much of a verdict is noise."""
    regrets: list[tuple[float, float, float]] = []
    seconds: list[float] = []

    def reviewed(view: View, moves: Moves, rng: Random) -> str:
        move, began = bots.easy(view, moves, rng), thread_time()
        one, other = (bots.appraise(view, moves, Random(rng.random())) for _ in range(2))
        seconds.append((thread_time() - began) / 2)
        regrets.append((-one[move], -other[move], max(abs(one[m] - other[m]) for m in moves)))
        return move

    margin(reviewed, bots.easy, _deals(scale * 12), SEED)
    gaps = sorted(gap for _, _, gap in regrets)
    print(
        f"{len(gaps)} positions, {1000 * sum(seconds) / len(seconds):.0f} ms each. Largest change in value"
        f": median {gaps[len(gaps) // 2]:.2f}, worst {gaps[-1]:.2f}. Clearly worse moves: "
        f"{sum(one >= 1 for one, _, _ in regrets)}, then {sum(other >= 1 for _, other, _ in regrets)}"
    )


def _games(names: tuple[str, ...], games: float, options: Options | None = None, **guests: Bot) -> None:
    contest = Contest(GAME.slug, names, SEED, options or {}, guests)
    rotations = len(contest.seatings())
    played = list(series.run(contest, rotations * max(1, round(games / rotations))))
    ours, theirs = (results_by_bot(played)[name] for name in names[:2])
    print(
        f"{','.join(names)} {sorted(contest.options)}: {ours.win_share:.1%} ({ours.ci95[0]:.1%} to "
        f"{ours.ci95[1]:.1%}) of {len(played)} games, {ours.cpu_ms_per_move:.1f} ms a move against "
        f"{theirs.cpu_ms_per_move:.1f}, slowest {ours.slowest_move_ms:.0f} ms"
    )


def _deals(wanted: float) -> int:
    """An interval needs at least two."""
    return max(2, round(wanted))
