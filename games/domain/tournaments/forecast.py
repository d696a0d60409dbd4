"""When a tournament is likely to end, from the pace of its games so far."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean

from games.domain.tournaments.meetings import Meeting

# Before any game has ended, one is taken to last this many times the time for a move.
FIRST_GUESS = 4
# A round lasts as long as its slowest game, which is taken to be this many times the average.
SLOWEST = 1.5


def game_length(
    per_move: timedelta, finished: Sequence[timedelta], running: Sequence[timedelta]
) -> timedelta:
    """The quick games end first, so the estimate is never less than the running ones already suggest."""
    so_far = _mean([per_move * FIRST_GUESS, *finished])
    return max(so_far, _mean(running) * 1.25) if running else so_far


def round_robin(
    length: timedelta, ages: Sequence[timedelta], unfinished: Sequence[Meeting], at_once: int
) -> timedelta:
    """The time left: that of the entrant with the most games still to finish. `ages` are of running games."""
    most = max(Counter(one for meeting in unfinished for one in meeting.entrants).values(), default=0)
    return max(length * -(-most // at_once) - (_mean(ages) if ages else timedelta()), length / 5)


def by_rounds(length: timedelta, ages: Sequence[timedelta], rounds_left: int) -> timedelta:
    """`rounds_left` includes the one being played."""
    return max(length * SLOWEST * rounds_left - max(ages, default=timedelta()), length / 5)


def _mean(spans: Sequence[timedelta]) -> timedelta:
    return timedelta(seconds=fmean(span.total_seconds() for span in spans))
