"""The conformance suite: what must hold for any game. `kingpost conformance` runs it, and so do our tests.

It plays one seeded game of random moves for every seat count and mix of options. A check is a function of
such a set-up, and fails by raising.
"""

from collections.abc import Iterator

from rules_engine.conformance import bot_checks, play_checks, secret_checks, wording_checks
from rules_engine.conformance.checks import Check
from rules_engine.conformance.playthroughs import Setup
from rules_engine.protocol import AnyGame

PARTS = {
    "play": play_checks.CHECKS,
    "bots": bot_checks.CHECKS,
    "secrets": secret_checks.CHECKS,
    "wording": wording_checks.CHECKS,
}


def cases(game: AnyGame) -> Iterator[tuple[str, Check, Setup]]:
    """Each part's name, with each of its checks and each set-up that the check runs on."""
    for part, checks in PARTS.items():
        for check in checks:
            for setup in check.setups(game):
                yield part, check, setup
