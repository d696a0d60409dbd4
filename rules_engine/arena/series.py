"""Many games of a contest, on as many processes as are wanted."""

import os
import signal
from collections.abc import Generator
from functools import partial
from multiprocessing import Pool

from rules_engine.arena.bouts import Bout, Contest, play

# Quick games go to a process several at a time, but each process gets at least this many batches.
BATCHES = 200


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(contest: Contest, games: int, jobs: int = 1) -> Generator[Bout, None, None]:
    """The games in order, whatever `jobs` is. Closing the generator ends its processes."""
    contest.check()
    jobs = min(jobs, games)
    if jobs <= 1:
        yield from (play(contest, number) for number in range(games))
        return
    # Ctrl-C reaches every process of the terminal. Only this one should answer it.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(play, contest), range(games), 1 + games // (jobs * BATCHES))
