"""Comparing two moves that were played out in the same sampled deals, to say why one is better."""

from collections.abc import Sequence
from math import sqrt
from operator import sub
from statistics import fmean, stdev

from rules_engine.bots.sampling import STANDARD_ERRORS

# So that a count reads as a percentage.
DEALS = 100


def clearly_ahead(results: Sequence[float], others: Sequence[float]) -> bool:
    """Whether `results` beat `others` by more than the luck of these deals would explain."""
    gaps: list[float] = list(map(sub, results, others))
    return fmean(gaps) > STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps))
