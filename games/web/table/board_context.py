"""Builds a board template's context, for the present position, a past one, or an animation's frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from games.models import Table
from games.perspective import HistoryStep, Perspective
from games.web import boards
from games.web.boards.players import Player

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
        players=_players(seen),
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
    steps = fresh[-MOST_FRAMES - 1 :]
    if not steps:
        return []
    views = [*(seen.past_views(steps[0].number - 1, len(steps) - 1) if steps[1:] else ()), seen.view]
    find_interlude = boards.assets_for(seen.table.slug).interlude
    found = []
    for step, (view, following) in zip(steps, pairwise([*views, seen.view]), strict=True):
        texts = [event.text for event in step.events]
        interlude = find_interlude and find_interlude(view, [event.type for event in step.events])
        if interlude:
            found.append(
                Frame(" ".join(texts[: interlude.events]), _still(seen, interlude.view), step.number - 1)
            )
            del texts[: interlude.events]
        if view != following:
            found.append(Frame(" ".join(texts), _still(seen, view), step.number))
    return found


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
        players=_players(seen),
    )
    return _drawn(seen, scene)


def _players(seen: Perspective) -> list[Player]:
    return [Player.of(seat) for seat in seen.redacted_table.all_seats]


def _drawn(seen: Perspective, scene: boards.BoardInput) -> BoardContext:
    design = boards.assets_for(seen.table.slug)
    description = seen.describe(scene.view)
    return BoardContext(design, scene, design.present(scene), description)
