"""Monte Carlo choice between plans. All are tried in the same sampled worlds, so that luck cancels out.

A *world* is a determinization: one way that the hidden cards could lie.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf, sqrt
from operator import sub
from statistics import fmean, stdev
from typing import TypeVar

from rules_engine.bots.budget import Meter

Plan = TypeVar("Plan")

# Samples one world, and returns each plan's result in it. It must charge its work to the meter.
Trial = Callable[[Sequence[Plan]], Sequence[float]]

STANDARD_ERRORS = 1.5


def best_plan(plans: Sequence[Plan], trial: Trial[Plan], meter: Meter) -> Plan:
    """Sequential halving: drop the worse half of the plans at each stage, so most work goes to the best.

    Of plans that do equally well, the earliest is chosen.
    """
    totals = dict.fromkeys(plans, 0.0)
    while len(totals) > 1:
        stages = (len(totals) - 1).bit_length()
        left = list(totals)
        for results in _worlds(left, trial, meter, until=meter.left - meter.left // stages):
            for plan, result in zip(left, results, strict=True):
                totals[plan] += result
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        kept = (len(ranked) + 1) // 2 if meter.left > 0 else 1
        totals = {plan: totals[plan] for plan in ranked[:kept]}
    return next(iter(totals))


def cautious_values(plans: Sequence[Plan], trial: Trial[Plan], meter: Meter) -> dict[Plan, float]:
    """Each plan's mean result, moved towards the best plan's by as much as sampling error could explain.

    This keeps a review from calling a move a mistake when it was only unlucky in the samples.
    """
    results = list(zip(*_worlds(plans, trial, meter, until=0), strict=True))
    best = max(results, key=fmean)

    def sure_gap(own: Sequence[float]) -> float:
        gaps = list(map(sub, best, own))
        doubt = STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps)) if len(gaps) > 1 else inf
        return max(0.0, fmean(gaps) - doubt)

    return {plan: fmean(best) - sure_gap(own) for plan, own in zip(plans, results, strict=True)}


def _worlds(plans: Sequence[Plan], trial: Trial[Plan], meter: Meter, until: int) -> Iterator[Sequence[float]]:
    """Yield the results of at least one world, and of more while the meter has over `until` left."""
    yield trial(plans)
    while meter.left > max(until, 0):
        yield trial(plans)
