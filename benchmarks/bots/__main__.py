"""The arena's figures for each match: `python -m benchmarks.bots [GAME ...] [--scale X]`, on one core.

Each match has a fresh process, so its slowest move includes a first call and its memory is its own.
"""

import resource
from argparse import ArgumentParser
from multiprocessing import get_context

from benchmarks.bots.matches import MATCHES, report


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.bots")
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every number of games")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(MATCHES):
        parser.error(f"there are no matches of {min(unknown)!r}")
    for slug in arguments.games or MATCHES:
        for match in MATCHES[slug]:
            with get_context("spawn").Pool(1) as pool:
                print(pool.apply(report, (slug, match, arguments.scale)), flush=True)
    print(f"CPU in all: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime:.0f} s")


if __name__ == "__main__":
    main()
