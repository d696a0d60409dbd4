"""The Suit Game's bots against fixed, copying and best-response rivals: `python -m
benchmarks.bots.suit_game`.

Detecting a difference of two percentage points would take thousands of games, so this uses a control variate.
A trick's luck is its result by the bot's own payoffs, minus the mean over both sides' mixed strategies. The
luck is subtracted from the game's result. It averages zero whether or not the payoffs are right, so the
estimate is unbiased.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from rules_engine.arena.results import Z95
from rules_engine.titles.suit_game.bots import duel, mixing, planning
from rules_engine.titles.suit_game.bots.duel import SIGN
from rules_engine.titles.suit_game.bots.planning import History, Plan, dot
from rules_engine.titles.suit_game.state import RANKS

# How much a rival likes a card. It picks at random among those that it likes most.
Rival = Callable[[Plan, History, int], float]
LEVELS = {"normal": mixing.NORMAL, "hard": mixing.HARD}


def in_order(ranks: str) -> Rival:
    return lambda plan, history, card: -ranks.split().index(RANKS[card])


def following(step: int) -> Rival:
    """The card nearest above my last one plus `step`, going round."""
    return lambda plan, history, card: -((card - history[-1][0] - step) % len(RANKS)) if history else 0


def for_a_pot(special: Rival, usual: Rival) -> Rival:
    return lambda plan, history, card: (special if plan.duel.pot else usual)(plan, history, card)


def careless(plan: Plan, history: History, card: int) -> float:
    return 0


def strongest(plan: Plan, history: History, card: int) -> float:
    return sum(SIGN[card][mine] for mine in plan.duel.mine)


def best_reply(plan: Plan, history: History, card: int) -> float:
    column = plan.duel.theirs.index(card)
    return -dot(plan.mix, [row[column] for row in plan.payoffs])


lowest, highest = in_order(" ".join(RANKS)), in_order(" ".join(RANKS[::-1]))
SHUFFLES = [" ".join(Random(seed).sample(RANKS, len(RANKS))) for seed in range(4)]
RIVALS: dict[str, Rival] = {
    "random": careless,
    "lowest first": lowest,
    "highest first": highest,
    "strongest first": strongest,
    "middle outwards": in_order("7 8 6 9 5 10 4 J 3 Q 2 K A"),
    "ends inwards": in_order("A K 2 Q 3 J 4 10 5 9 6 8 7"),
    "odd then even": in_order("A 3 5 7 9 J K 2 4 6 8 10 Q"),
    "middle, court, low": in_order("4 5 6 7 8 9 10 J Q K A 2 3"),
    **{order: in_order(order) for order in SHUFFLES},
    "copies my last card": following(0),
    "one above my last card": following(1),
    "one below my last card": following(-1),
    "weakest, strongest for a pot": for_a_pot(strongest, lambda *turn: -strongest(*turn)),
    "lowest, highest for a pot": for_a_pot(highest, lowest),
    "random, highest for a pot": for_a_pot(highest, careless),
    "random, strongest for a pot": for_a_pot(strongest, careless),
    "random, lowest for a pot": for_a_pot(lowest, careless),
    "knows my mix for a pot": for_a_pot(best_reply, careless),
    "knows my mix": best_reply,
}


def share_without_luck(level: str, rival: Rival, games: int, seed: int = 0) -> tuple[float, float]:
    """The bot's share of the wins, and half the width of its 95% interval."""
    rng = Random(seed)
    results = [_game(LEVELS[level], rival, rng) for _ in range(games)]
    return fmean(results), Z95 * stdev(results) / sqrt(games)


def _game(level: mixing.Level, rival: Rival, rng: Random) -> float:
    history: History = ()
    luck = 0.0
    for _ in RANKS:
        plan = planning.plan(level.duel, history)
        theirs = _favourites([rival(plan, history, card) for card in plan.duel.theirs])
        row, column = (rng.choices(range(len(mix)), mix)[0] for mix in (plan.mix, theirs))
        luck += plan.payoffs[row][column] - dot(plan.mix, [dot(theirs, line) for line in plan.payoffs])
        history += ((plan.duel.mine[row], plan.duel.theirs[column]),)
    return duel.exact_value(plan.duel.after(row, column)) - luck


def _favourites(likings: Sequence[float]) -> list[float]:
    most = max(likings)
    return [(liking == most) / likings.count(most) for liking in likings]


def main() -> None:
    parser = ArgumentParser(description="What each rival takes from a Suit Game bot, with two seats.")
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--rival", choices=RIVALS, action="append", metavar="NAME")
    arguments = parser.parse_args()
    for name in arguments.rival or RIVALS:
        share, error = share_without_luck(arguments.level, RIVALS[name], arguments.games)
        print(f"{name:<32}{1 - share:>7.1%} ± {error:.1%}", flush=True)


if __name__ == "__main__":
    main()
