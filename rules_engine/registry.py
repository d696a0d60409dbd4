"""Every game, in every rules version that a table or record may use."""

from functools import cache

from rules_engine import packages
from rules_engine.errors import SetupError
from rules_engine.phrases import listing, quoted, shown
from rules_engine.protocol import AnyGame
from rules_engine.titles import four_kingdoms, jocasta, john_o_groats, kingdom_battle, suit_game
from rules_engine.titles.four_kingdoms import match as four_kingdoms_match

# Kingpost's own games. Within a game, older versions come first.
VERSIONS: tuple[AnyGame, ...] = (
    four_kingdoms.GAME,
    four_kingdoms_match.GAME,
    kingdom_battle.GAME,
    suit_game.GAME,
    jocasta.GAME,
    john_o_groats.GAME,
)


@cache
def _discovered() -> tuple[list[packages.Package], list[packages.Failure]]:
    """Not at import, since a package imports the engine."""
    return packages.discover(VERSIONS)


def installed() -> list[packages.Package]:
    return _discovered()[0]


def failures() -> list[packages.Failure]:
    """The packages that are installed but did not load."""
    return _discovered()[1]


def package_of(slug: str) -> packages.Package | None:
    return next((one for one in installed() if any(game.slug == slug for game in one.games)), None)


def versions() -> tuple[AnyGame, ...]:
    """Kingpost's own games, then those of packages."""
    return (*VERSIONS, *(game for package in installed() for game in package.games))


def games() -> tuple[AnyGame, ...]:
    """The newest version of each game."""
    return tuple({game.slug: game for game in versions()}.values())


def find(slug: str, rules: int | None = None) -> AnyGame:
    """A game in the given rules version, or in its newest."""
    # Our own first, so that a package may build on one of them while it is being loaded.
    own = {game.rules: game for game in VERSIONS if game.slug == slug}
    found = own or {game.rules: game for game in versions() if game.slug == slug}
    if not found:
        slugs = listing(game.slug for game in games())
        failed = "".join(f" {failure}" for failure in failures() if failure.entry == slug)
        raise SetupError("game", f"There is no game {quoted(slug)}. The games are {slugs}.{failed}")
    if rules is None:
        return found[max(found)]
    if rules not in found:
        known = listing(map(str, found))
        raise SetupError("rules", f"{slug} has no rules version {shown(rules)}, only {known}.")
    return found[rules]
