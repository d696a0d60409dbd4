"""How often a review marks each level's moves as mistakes: `python -m benchmarks.bots.review`.

`hard` is reviewed with different random numbers from those it played with, so any mistakes found in its moves
are false alarms.
"""

from random import Random
from time import process_time
from typing import Any

from benchmarks.bots.matches import SEED, SPENT
from rules_engine import bots, registry
from rules_engine.arena import bouts
from rules_engine.protocol import Moves, Options

SETUPS: tuple[tuple[str, Options], ...] = (
    ("kingdom-battle", {}),
    ("kingdom-battle", SPENT),
    ("jocasta", {}),
    ("suit-game", {}),
)
MOVES = 80


def appraisals(slug: str, options: Options, level: str) -> list[tuple[float, float]]:
    """For each of the level's moves against `easy`: how far it fell short, and the appraisal's seconds."""
    game, found = registry.find(slug), list[tuple[float, float]]()

    def watched(view: Any, moves: Moves, rng: Random) -> str:
        assert game.appraise
        move, began = bots.choose(game, level, view, moves, rng), process_time()
        values = game.appraise(view, moves, Random(len(found)))
        found.append((max(values.values()) - values[move], process_time() - began))
        return move

    contest, number = bouts.Contest(slug, ("watched", "easy"), SEED, options, {"watched": watched}), 0
    while len(found) < MOVES:
        bouts.play(contest, number)
        number += 1
    return found


def main() -> None:
    for slug, options in SETUPS:
        for level in ("hard", "random"):
            gaps, seconds = zip(*appraisals(slug, options, level), strict=True)
            print(
                f"{slug} {options or ''} {level}: {sum(gap >= 1 for gap in gaps)} of {len(gaps)} faulted,"
                f" {1000 * sum(seconds) / len(seconds):.0f} ms each, slowest {1000 * max(seconds):.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
