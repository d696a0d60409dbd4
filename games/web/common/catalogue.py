"""The registry's games as pages present them. A game needs neither artwork nor a rules page of its own."""

from dataclasses import dataclass
from functools import cache

from django.contrib.staticfiles import finders
from django.http import Http404

from rules_engine import registry
from rules_engine.errors import SetupError
from rules_engine.phrases import listing
from rules_engine.protocol import AnyGame, OptionValue


@dataclass(frozen=True)
class Shelved:
    game: AnyGame

    @property
    def art(self) -> str:
        return art(self.game.slug)

    @property
    def seats(self) -> str:
        counts = self.game.seat_counts
        if len(counts) > 2 and counts == tuple(range(counts[0], counts[-1] + 1)):
            return f"{counts[0]} to {counts[-1]} seats"
        return f"{listing(map(str, counts), 'or')} seats"


def shelf() -> list[Shelved]:
    return [Shelved(game) for game in registry.games()]


def game_or_404(slug: str) -> AnyGame:
    try:
        return registry.find(slug)
    except SetupError as error:
        raise Http404(str(error)) from None


@cache
def art(slug: str) -> str:
    """The static path of a game's picture."""
    path = f"kingpost/art/{slug}.svg"
    return path if finders.find(path) else "kingpost/art/any-game.svg"


def value_label(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return value.replace("-", " ").capitalize()


def team_of(game: AnyGame, players: int, seat: int) -> str:
    """ "Team A" for a seat that has a partner, otherwise nothing."""
    for index, side in enumerate(game.sides(players)):
        if seat in side and len(side) > 1:
            return f"Team {chr(ord('A') + index)}"
    return ""
