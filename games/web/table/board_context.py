"""Builds a board template's context, for the present position, a past one, or an animation's frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from games.models import Table
from games.perspective import HistoryStep, Perspective
from games.web import boards

MOST_FRAMES = 7


@dataclass(frozen=True)
class BoardContext:
    """The context of a board's template. See the `board` partial in `templates/table/parts.html`."""

    design: boards.BoardAssets
    scene: boards.BoardInput
    board: object
    description: Sequence[str]


@dataclass(frozen=True)
class Frame:
    caption: str
    drawing: BoardContext
    step: int = 0


def is_over(seen: Perspective) -> bool:
    return seen.table.status == Table.Status.FINISHED


def present(seen: Perspective) -> BoardContext:
    scene = boards.BoardInput(
        view=seen.view,
        me=seen.number,
        names=seen.table.names,
        labels={choice.move: choice.label for choice in seen.choices},
        why_not=seen.why_not,
        waiting_on=seen.waiting_on,
        over=is_over(seen),
        open_views=seen.open_views(seen.step_count) if seen.seed_is_open else (),
    )
    return _drawn(seen, scene)


def past(seen: Perspective, step: int, open_hands: bool) -> BoardContext:
    views = seen.open_views(step) if open_hands else ()
    view = views[seen.number] if views and seen.number is not None else seen.past_view(step)
    return _still(seen, view, over=is_over(seen) and step == seen.step_count, open_views=views)


def frames(seen: Perspective, fresh: Sequence[HistoryStep]) -> list[Frame]:
    """The positions between the `fresh` steps, which follow.js shows one by one.

    The last step needs no frame, because the real board shows it. So a single step needs no replay.
    """
    between = fresh[:-1][-MOST_FRAMES:]
    if not between:
        return []
    views = seen.past_views(between[0].number - 1, len(between))
    return [
        Frame(step.text, _still(seen, view), step.number)
        for step, (view, following) in zip(between, pairwise([*views, seen.view]), strict=True)
        if view != following
    ]


def _still(seen: Perspective, view: Any, over: bool = False, open_views: Sequence[Any] = ()) -> BoardContext:
    scene = boards.BoardInput(
        view=view,
        me=seen.number,
        names=seen.table.names,
        labels={},
        why_not=lambda move: "",
        waiting_on=(),
        over=over,
        open_views=open_views,
    )
    return _drawn(seen, scene)


def _drawn(seen: Perspective, scene: boards.BoardInput) -> BoardContext:
    design = boards.assets_for(seen.table.slug)
    description = seen.describe(scene.view)
    return BoardContext(design, scene, design.present(scene), description)
