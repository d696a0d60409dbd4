"""The matches that measure the bots, and one line of figures for each."""

import resource
from dataclasses import dataclass, field

from rules_engine.arena import series
from rules_engine.arena.bouts import Contest
from rules_engine.arena.results import results_by_bot
from rules_engine.protocol import Options

# No bot was tuned on this seed.
SEED = 100
SPENT = {"spent_cards": True}
UP_TO = {"movement": "up-to"}


@dataclass(frozen=True)
class Match:
    """The first bot named is the one measured."""

    bots: str
    games: int
    options: Options = field(default_factory=dict)


MATCHES = {
    "kingdom-battle": (
        Match("hard,random", 400),
        Match("hard,easy", 120),
        Match("normal,random", 400),
        Match("normal,easy", 400),
        Match("easy,random", 1000),
        Match("easy,random,random", 300),
        Match("hard,easy", 100, SPENT),
        Match("hard,easy,easy", 60),
        Match("hard,easy,easy,easy", 60, SPENT),
    ),
    "jocasta": (
        Match("hard,random", 130),
        Match("hard,easy", 600),
        Match("hard,normal", 600),
        Match("normal,random", 130),
        Match("normal,easy", 1500),
        Match("easy,random", 130),
        Match("hard,easy", 60, UP_TO),
        Match("hard,normal", 60, UP_TO),
        Match("normal,easy", 200, UP_TO),
    ),
    "suit-game": (
        Match("hard,random", 2000),
        Match("hard,easy", 800),
        Match("normal,random", 800),
        Match("normal,easy", 800),
        Match("easy,random", 800),
        Match("hard,easy,easy", 450),
        Match("hard,easy,easy,easy", 300),
    ),
}


def report(slug: str, match: Match, scale: float) -> str:
    names, games = tuple(match.bots.split(",")), max(1, round(match.games * scale))
    bot = results_by_bot(list(series.run(Contest(slug, names, SEED, match.options), games)))[names[0]]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (
        f"{slug} {match.bots} {dict(match.options) or ''} n={games}: {bot.win_share:.1%}"
        f" ({bot.ci95[0]:.1%} to {bot.ci95[1]:.1%}), {bot.cpu_ms_per_move:.1f} ms a move,"
        f" slowest {bot.slowest_move_ms:.0f} ms, {megabytes:.0f} MB"
    )
