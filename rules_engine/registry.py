"""Every game, in every rules version that a table or record may use."""

from rules_engine.errors import SetupError
from rules_engine.phrases import listing, quoted, shown
from rules_engine.protocol import AnyGame
from rules_engine.titles import four_kingdoms, jocasta, john_o_groats, kingdom_battle, suit_game
from rules_engine.titles.four_kingdoms import match as four_kingdoms_match

# Within a game, older versions come first.
VERSIONS: tuple[AnyGame, ...] = (
    four_kingdoms.GAME,
    four_kingdoms_match.GAME,
    kingdom_battle.GAME,
    suit_game.GAME,
    jocasta.GAME,
    john_o_groats.GAME,
)


def games() -> tuple[AnyGame, ...]:
    """The newest version of each game."""
    return tuple({game.slug: game for game in VERSIONS}.values())


def find(slug: str, rules: int | None = None) -> AnyGame:
    """A game in the given rules version, or in its newest."""
    versions = {game.rules: game for game in VERSIONS if game.slug == slug}
    if not versions:
        slugs = listing(game.slug for game in games())
        raise SetupError("game", f"There is no game {quoted(slug)}. The games are {slugs}.")
    if rules is None:
        return versions[max(versions)]
    if rules not in versions:
        known = listing(map(str, versions))
        raise SetupError("rules", f"{slug} has no rules version {shown(rules)}, only {known}.")
    return versions[rules]
