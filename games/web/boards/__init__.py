"""The input and assets of a board, and how they are found from a game's slug.

A board is the template `templates/boards/<slug>.html`. It may have a stylesheet,
`static/kingpost/boards/<slug>.css`, and a module in this package. That module's `present` takes a
`BoardInput`, and the template gets the result as `board`. See docs/developers/motion.md for how it moves.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.contrib.staticfiles import finders

from games.web.boards import packaged
from games.web.boards.players import Player
from rules_engine import registry


@dataclass(frozen=True, kw_only=True)
class BoardInput:
    """One position as one viewer sees it. With no `labels` the board is read-only."""

    view: Any
    me: int | None
    names: Sequence[str]
    # Maps each legal move to the label of its button.
    labels: Mapping[str, str]
    why_not: Callable[[str], str]
    waiting_on: Sequence[int]
    over: bool
    # Every seat's view, when hands are open.
    open_views: Sequence[Any] = ()
    # How each seat is pictured. Without them, every seat bears its initial.
    players: Sequence[Player] = ()

    def player(self, seat: int) -> Player:
        return self.players[seat] if self.players else Player.named(self.names[seat])


@dataclass(frozen=True)
class Interlude:
    """A position in the middle of a step, such as a round's end before the next deal."""

    view: Any
    # How many of the step's events lead up to it.
    events: int


@dataclass(frozen=True)
class BoardAssets:
    """One game's template, stylesheet and presenter. The first of `templates` that exists is used."""

    templates: tuple[str, ...]
    stylesheet: str | None
    present: Callable[[BoardInput], object]
    # Takes the view after a step, and the types of that step's events.
    interlude: Callable[[Any, Sequence[str]], Interlude | None] | None = None


@cache
def assets_for(slug: str) -> BoardAssets:
    module = f"{__name__}.{slug.replace('-', '_')}"
    if package := registry.package_of(slug):
        if not packaged.loads(package, slug):
            return BoardAssets(("boards/plain.html",), None, lambda scene: None)
        presenter = package.module("board")
    else:
        presenter = import_module(module) if find_spec(module) else None
    stylesheet = f"kingpost/boards/{slug}.css"
    return BoardAssets(
        templates=(f"boards/{slug}.html", "boards/plain.html"),
        stylesheet=stylesheet if finders.find(stylesheet) else None,
        present=presenter.present if presenter else lambda scene: None,
        interlude=getattr(presenter, "interlude", None),
    )
