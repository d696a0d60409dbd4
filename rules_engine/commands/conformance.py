"""`kingpost conformance`: runs the conformance suite on a game. It needs no settings or database."""

import reprlib
import sys
import textwrap
import traceback
from pathlib import Path

from rules_engine import conformance, registry
from rules_engine.commands._arguments import Parser
from rules_engine.conformance.checks import Check
from rules_engine.conformance.playthroughs import Setup, playthrough, setups
from rules_engine.errors import SetupError
from rules_engine.phrases import counted
from rules_engine.protocol import AnyGame

PROGRAM = "kingpost conformance"
_SUITE = str(Path(conformance.__file__).parent)


def main(argv: list[str]) -> int:
    """Exits 0 if every check passes, 1 if one fails or the game's package does not load, and 2 for misuse."""
    parser = Parser(prog=PROGRAM, description="Check a game's rules, secrecy, bots and words.")
    parser.add_argument("game", metavar="GAME", help="the slug of an installed game")
    try:
        slug = parser.parse_args(argv).game
        if not __debug__:
            raise SetupError(
                "arguments", "The checks are assertions, which PYTHONOPTIMIZE and -O switch off."
            )
        games = [game for game in registry.versions() if game.slug == slug]
        if not games and registry.failures():
            for failure in registry.failures():
                print(f"{failure}\n{''.join(traceback.format_exception(failure.error))}", file=sys.stderr)
            return 1
        registry.find(slug)
    except SystemExit as stop:
        return int(stop.code or 0)
    except SetupError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 2
    return 1 if sum(map(_faults, games)) else 0


def _faults(game: AnyGame) -> int:
    name = f"{game.title}, rules version {game.rules},"
    # Every check needs these games, so a fault in playing them is told once.
    if not _passes("play", Check(a_game_of_random_moves_ends, setups), game):
        print(f"{name} cannot be played through, so nothing else was checked.")
        return 1
    results = [_passes(part, check, game) for part, checks in conformance.PARTS.items() for check in checks]
    if all(results):
        print(f"{name} passed {len(results)} checks, over {counted(len(setups(game)), 'game')}.")
    else:
        print(f"{name} failed {results.count(False)} of {len(results)} checks.")
    return results.count(False)


def a_game_of_random_moves_ends(setup: Setup) -> None:
    playthrough(setup)


def _passes(part: str, check: Check, game: AnyGame) -> bool:
    """Stops at the check's first failing set-up: the others would mostly repeat it."""
    for setup in check.setups(game):
        try:
            check.run(setup)
        except Exception as error:
            print(f"FAILED  {part}: {check}\n{textwrap.indent(f'In {setup}:{_explained(error)}', ' ' * 8)}")
            return False
    print(f"ok      {part}: {check}", flush=True)
    return True


def _explained(error: Exception) -> str:
    """The traceback and, for a bare assertion of the suite's, the values that it was looking at."""
    assert error.__traceback__
    lines = ["\n", *traceback.format_exception(type(error), error, error.__traceback__.tb_next)[1:]]
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    if frame.f_code.co_filename.startswith(_SUITE) and not str(error):
        short = reprlib.Repr()
        short.maxother = short.maxstring = 300
        values = {name: value for name, value in frame.f_locals.items() if name not in ("setup", "rng")}
        lines += (f"  {name} = {short.repr(value)}\n" for name, value in values.items())
    return "".join(lines).rstrip()
