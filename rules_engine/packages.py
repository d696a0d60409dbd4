"""Games that installed distributions add through entry points. See docs/developers/adding-a-game.md."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from rules_engine import codec
from rules_engine.phrases import printable, quoted
from rules_engine.protocol import AnyGame, Game

GROUP = "kingpost.games"
# What a table's row can hold.
SLUG = re.compile(r"(?=.{1,40}\Z)[a-z][a-z0-9]*(-[a-z0-9]+)*")
MOST_SEATS = 4


@dataclass(frozen=True, slots=True)
class Package:
    distribution: str
    games: tuple[AnyGame, ...]
    # The Python package that holds the entry point's module, and its folder. A lone module has neither.
    name: str
    folder: Path | None

    def module(self, name: str) -> ModuleType | None:
        """One of its optional modules, such as `board`."""
        return (
            import_module(f"{self.name}.{name}") if self.name and find_spec(f"{self.name}.{name}") else None
        )


@dataclass(frozen=True, slots=True)
class Failure:
    entry: str
    distribution: str
    error: BaseException

    def __str__(self) -> str:
        cause = self.error if isinstance(self.error, _Unfit) else f"{type(self.error).__name__}: {self.error}"
        return printable(
            f"The game {self.entry}, of the package {self.distribution}, failed to load. {cause}"
        )


class _Unfit(Exception):
    """What an entry point gives is not a game that the site can hold."""


def discover(built_in: Sequence[AnyGame]) -> tuple[list[Package], list[Failure]]:
    """Loads every entry point. One that fails is left out whole, and the others are not affected."""
    packages, failures = [], []
    owners = {game.slug: "Kingpost" for game in built_in}
    for entry in sorted(metadata.entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        distribution = f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value
        try:
            package = _load(entry, distribution, owners)
        except (Exception, SystemExit) as error:
            failures.append(Failure(entry.name, distribution, error))
        else:
            packages.append(package)
            owners |= {game.slug: distribution for game in package.games}
    return packages, failures


def _load(entry: metadata.EntryPoint, distribution: str, owners: dict[str, str]) -> Package:
    given = entry.load()
    games = tuple(given) if isinstance(given, tuple | list) else (given,)
    if not games or not all(isinstance(game, Game) for game in games):
        raise _Unfit(f"{entry.value} is not a rules_engine.protocol.Game, or a tuple of them.")
    if len({(game.slug, game.rules) for game in games}) < len(games):
        raise _Unfit("It gives one rules version twice.")
    for game in games:
        _check(game, owners)
    name = sys.modules[entry.module].__package__ or ""
    folder = Path(next(iter(sys.modules[name].__path__))) if name else None
    return Package(distribution, tuple(sorted(games, key=lambda game: game.rules)), name, folder)


def _check(game: AnyGame, owners: dict[str, str]) -> None:
    if not SLUG.fullmatch(game.slug):
        raise _Unfit(f"Its slug {quoted(game.slug)} must be up to 40 lower-case letters, digits and hyphens.")
    if game.slug in owners:
        raise _Unfit(f"{owners[game.slug]} already has a game with the slug {quoted(game.slug)}.")
    if not game.seat_counts or not all(2 <= count <= MOST_SEATS for count in game.seat_counts):
        raise _Unfit(f"Its seat counts must be from 2 to {MOST_SEATS}.")
    for kind in (game.state_type, game.view_type, *game.event_types):
        codec.schema(kind)
    if reserved := [kind.__name__ for kind in game.event_types if codec.type_name(kind).startswith("table_")]:
        raise _Unfit(f"Its event {reserved[0]} begins with Table, which is kept for the site's own events.")
