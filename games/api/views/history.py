"""What has happened at a table: its steps, its positions and its record."""

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, representations, request_serializers, response_types
from games.api.operations import Operation, Who
from games.api.paging import Page
from games.api.views.base import Route, look
from games.domain.refusals import WrongStatus
from games.notices.feed import CursorExpired
from games.perspective import Perspective
from rules_engine import codec


class History(Route):
    @Operation(
        "get_history",
        Page[response_types.Step],
        who=Who.VIEWER,
        query=request_serializers.HistoryQuery,
        refusals=[CursorExpired],
    )
    def get(self, request: Request, id: str) -> Response:
        """Read what happened, the oldest step first."""
        seen = look(request, id)
        query = request_serializers.HistoryQuery.read(request.query_params)
        require_same_timeline(seen, query["cursor"], query.get("timeline"))
        steps = seen.history(after=query["cursor"], limit=query["limit"])
        more = steps and steps[-1].number < seen.step_count
        cursor = str(steps[-1].number) if more else None
        results = [representations.step(step) for step in steps]
        return paging.page(request, results, cursor, timeline=str(seen.table.timeline))


class Position(Route):
    @Operation(
        "get_position",
        response_types.Position,
        who=Who.VIEWER,
        query=request_serializers.PositionQuery,
        refusals=[WrongStatus],
    )
    def get(self, request: Request, id: str) -> Response:
        """See a position, also in words.

        My view as it is now or, with `step`, as it was then.
        """
        seen = look(request, id)
        step = _asked_step(request, seen)
        view = seen.past_view(step)
        words = seen.describe(view)
        return Response(response_types.Position(step=step, view=codec.encode(view), description=words))


class OpenHands(Route):
    @Operation(
        "get_open_hands",
        response_types.OpenHands,
        who=Who.VIEWER,
        query=request_serializers.PositionQuery,
        refusals=[WrongStatus],
    )
    def get(self, request: Request, id: str) -> Response:
        """See every seat's view, once the game is over."""
        seen = look(request, id)
        step = _asked_step(request, seen)
        views = [codec.encode(view) for view in seen.open_views(step)]
        return Response(response_types.OpenHands(step=step, views=views))


class Record(Route):
    @Operation("get_record", response_types.Record, who=Who.VIEWER, refusals=[WrongStatus])
    def get(self, request: Request, id: str) -> Response:
        """Get the record, once the game is over."""
        return Response(look(request, id).record())


def require_same_timeline(seen: Perspective, cursor: int, timeline: int | None) -> None:
    """Refuses a cursor from before a backup was restored.

    New steps reuse the numbers of the lost ones, so a client that carried on would skip them.
    """
    if timeline is None:
        lost = bool(seen.table.timeline) and cursor > seen.step_count
    else:
        lost = timeline != seen.table.timeline and cursor > 0
    if lost:
        raise CursorExpired("The site has been restored from a backup. Read this history from its start.")


def _asked_step(request: Request, seen: Perspective) -> int:
    step: int = request_serializers.PositionQuery.read(request.query_params).get("step", seen.step_count)
    if seen.table.started_at is None:
        raise WrongStatus("This game has not started.")
    return step
