"""`kingpost arena`: plays bots against each other, and prints a table and then a line of JSON."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from time import monotonic

from rules_engine import referee, registry
from rules_engine.arena import series
from rules_engine.arena.bouts import Bout, Contest
from rules_engine.arena.results import results_by_bot, shares_by_seat
from rules_engine.bots.files import BotError, BotFile, is_file
from rules_engine.commands._arguments import Parser, up_to
from rules_engine.errors import SetupError
from rules_engine.phrases import counted, quoted
from rules_engine.protocol import OptionValue

PROGRAM = "kingpost arena"
MOST_GAMES = 1_000_000
MOST_JOBS = 256
# Seconds between reports of progress. A terminal redraws one line, and a log gets a line each time.
TERMINAL_PAUSE = 0.2
LOG_PAUSE = 10


def main(argv: list[str]) -> int:
    """Exits 0 when every game is played, 1 if a bot file fails, 2 for bad arguments, and 130 after Ctrl-C."""
    try:
        arguments = _parser().parse_args(argv)
        contest = _contest(arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    except SetupError as error:
        hint = " Name one bot for each seat." if error.field == "players" else ""
        print(f"{PROGRAM}: {error}{hint}", file=sys.stderr)
        return 2
    try:
        bouts = _play(contest, arguments.games, arguments.jobs)
    except BotError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 1
    if bouts:
        _report(contest, bouts)
    return 0 if len(bouts) == arguments.games else 130


def _parser() -> ArgumentParser:
    parser = Parser(prog=PROGRAM, description="Play bots against each other, rotating seats on each deal.")
    add = parser.add_argument
    add("game", metavar="GAME", help=", ".join(game.slug for game in registry.games()))
    add("--bots", required=True, metavar="A,B[,...]", help="a level or FILE.py a seat; A,B,A,B is two teams")
    add("--games", required=True, type=up_to(MOST_GAMES), metavar="N", help="how many games to play")
    add("--seed", type=int, default=0, metavar="S", help="the same seed plays the same games (default: 0)")
    add("--option", type=_option, action="append", default=[], metavar="K=V", help="an option of the game")
    add("--jobs", type=up_to(MOST_JOBS), default=series.cores(), metavar="N", help="default: every core")
    return parser


def _option(text: str) -> tuple[str, OptionValue]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise ArgumentTypeError(f"write NAME=VALUE, not {quoted(text)}")
    return name, value == "true" if value in ("true", "false") else value


def _contest(arguments: Namespace) -> Contest:
    game = registry.find(arguments.game)
    names = tuple(_bot(name.strip()) for name in arguments.bots.split(","))
    options = referee.settle_options(game, len(names), dict(arguments.option))
    contest = Contest(game.slug, names, arguments.seed, options)
    contest.check()
    return contest


def _bot(name: str) -> str:
    """A level in lower case, or the path of a bot file that loads."""
    if not is_file(name):
        return name.lower()
    try:
        BotFile(name).load()
    except BotError as error:
        raise SetupError("bot", str(error)) from None
    return name


def _play(contest: Contest, games: int, jobs: int) -> list[Bout]:
    """Every game, or those that were finished before Ctrl-C."""
    pause, ending = (TERMINAL_PAUSE, "\r") if sys.stderr.isatty() else (LOG_PAUSE, "\n")
    bouts: list[Bout] = []
    began = shown = monotonic()
    try:
        with closing(series.run(contest, games, jobs)) as results:
            for bout in results:
                bouts.append(bout)
                if monotonic() - shown > pause:
                    shown = monotonic()
                    print(
                        _progress(len(bouts), games, shown - began), end=ending, file=sys.stderr, flush=True
                    )
    except KeyboardInterrupt:
        print(f"\n{PROGRAM}: Stopped after {len(bouts)} of {counted(games, 'game')}.", file=sys.stderr)
    else:
        print(_progress(games, games, monotonic() - began), file=sys.stderr)
    return bouts


def _progress(played: int, games: int, seconds: float) -> str:
    return f"Played {played} of {counted(games, 'game')} in {seconds:.0f} s"


def _report(contest: Contest, bouts: Sequence[Bout]) -> None:
    figures = results_by_bot(bouts)
    width = max(8, *(len(name) + 1 for name in figures))
    print(f"{'bot':<{width}}seats    wins     95% interval  mean score  CPU ms a move  slowest ms")
    for name, bot in figures.items():
        print(
            f"{name:<{width}}{bot.seats:>5}{bot.win_share:>8.1%}{bot.ci95[0]:>7.1%} to{bot.ci95[1]:>7.1%}"
            f"{bot.mean_score:>12.2f}{bot.cpu_ms_per_move:>15.2f}{bot.slowest_move_ms:>12.1f}"
        )
    summary = {
        "game": contest.slug,
        "options": contest.options,
        "seed": contest.seed,
        "games": len(bouts),
        "bots": {name: asdict(bot) for name, bot in figures.items()},
        "win_share_by_seat": shares_by_seat(bouts),
    }
    print(json.dumps(summary), flush=True)
