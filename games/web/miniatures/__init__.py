"""A position in small, for a row of the home page.

A game's miniature is the module named after its slug, whose `draw` takes a view and gives shapes. A game
without one shows its artwork.
"""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.web.miniatures.shapes import FELT, SIDE, box


def drawn(slug: str, view: Any) -> str:
    """An SVG picture of the view, or "". It is decoration: the row says in words all that matters."""
    draw = _drawer(slug)
    if draw is None or view is None:
        return ""
    shapes = SafeString("".join([box(0, 0, SIDE, SIDE, FELT), *draw(view)]))
    return format_html(
        '<svg class="miniature" viewBox="0 0 {0} {0}" aria-hidden="true">{1}</svg>', SIDE, shapes
    )


@cache
def _drawer(slug: str) -> Callable[[Any], Iterable[SafeString]] | None:
    module = f"{__name__}.{slug.replace('-', '_')}"
    return import_module(module).draw if find_spec(module) else None
