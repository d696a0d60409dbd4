"""The input and assets of a board, and how they are found from a game's slug.

A board is the template `templates/boards/<slug>.html`. It may have a stylesheet,
`static/kingpost/boards/<slug>.css`, and a module in this package. That module's `present` takes a
`BoardInput`, and the template gets the result as `board`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.contrib.staticfiles import finders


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


@dataclass(frozen=True)
class BoardAssets:
    """One game's template, stylesheet and presenter. The first of `templates` that exists is used."""

    templates: tuple[str, ...]
    stylesheet: str | None
    present: Callable[[BoardInput], object]


@cache
def assets_for(slug: str) -> BoardAssets:
    module = f"{__name__}.{slug.replace('-', '_')}"
    stylesheet = f"kingpost/boards/{slug}.css"
    return BoardAssets(
        templates=(f"boards/{slug}.html", "boards/plain.html"),
        stylesheet=stylesheet if finders.find(stylesheet) else None,
        present=import_module(module).present if find_spec(module) else lambda scene: None,
    )
