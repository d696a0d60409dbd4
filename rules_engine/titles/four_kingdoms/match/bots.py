"""The ordinary game's bots, each shown one round and nothing of the others."""

from dataclasses import replace
from functools import partial
from math import inf
from random import Random

from rules_engine import rounds
from rules_engine.protocol import Evidence, Explainer, Moves, Strategy
from rules_engine.titles.four_kingdoms import bots
from rules_engine.titles.four_kingdoms.bots import explaining
from rules_engine.titles.four_kingdoms.bots.search import Search
from rules_engine.titles.four_kingdoms.match.view import MatchView
from rules_engine.titles.four_kingdoms.view import View


def _round(view: MatchView, number: int | None, moves: Moves) -> tuple[View, Moves]:
    one = view.round(number)
    assert one is not None
    return one, tuple(rounds.split(move)[1] for move in rounds.moves_in(number, moves))


def _choose(strategy: Strategy[View], view: MatchView, moves: Moves, rng: Random) -> str:
    """Moves in the round of the first move listed."""
    number = rounds.round_of(moves[0])
    one, within = _round(view, number, moves)
    return rounds.joined(number, strategy(one, within, rng) if within[1:] else within[0])


def _by_work_alone(search: Search) -> Strategy[View]:
    """The search without its ceiling on time, so that a slow machine chooses as a fast one does."""
    return partial(bots.choose, replace(search, budget=replace(search.budget, seconds=inf)))


LEVELS: dict[str, Strategy[MatchView]] = {
    "easy": partial(_choose, bots.easy),
    "normal": partial(_choose, _by_work_alone(bots.NORMAL)),
    "hard": partial(_choose, _by_work_alone(bots.HARD)),
}


def appraise(view: MatchView, moves: Moves, rng: Random) -> dict[str, float]:
    """Each move's value beside the best of its own round."""
    return {
        rounds.joined(number, move): value
        for number in dict.fromkeys(map(rounds.round_of, moves))
        for move, value in bots.appraise(*_round(view, number, moves), rng).items()
    }


def _measure(view: MatchView, move: str, others: Moves, rng: Random) -> Evidence | None:
    """Compares the move with the others of its own round."""
    number, within = rounds.split(move)
    one, rivals = _round(view, number, others)
    found = explaining.measure(one, within, rivals, rng) if rivals else None
    return found and replace(found, other=rounds.joined(number, found.other))


EXPLAINER = Explainer(
    measure=_measure, sentences=explaining.SENTENCES, toss_ups=explaining.EXPLAINER.toss_ups
)
