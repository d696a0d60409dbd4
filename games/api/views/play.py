"""One table: looking at it, moving, resigning, its history and its record."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import inputs, outputs, paging
from games.api.access import caller
from games.api.views.base import Route, look, table_answer
from games.services import play


class OneTable(Route):
    @extend_schema(responses=dict)
    def get(self, request: Request, id: str) -> Response:
        """The table as I may see it."""
        return Response(outputs.table(look(request, id)))


class Moves(Route):
    @extend_schema(request=inputs.MoveInput, responses=dict)
    def post(self, request: Request, id: str) -> Response:
        """Makes a move. Sending it again with the same prompt answers 200 and changes nothing."""
        sent = inputs.MoveInput.read(request.data)
        return table_answer(request, play.make_move(id, caller(request), sent["move"], sent["prompt"]))


class Resign(Route):
    @extend_schema(request=None, responses=dict)
    def post(self, request: Request, id: str) -> Response:
        """Leaves a running game, which loses it."""
        return table_answer(request, play.resign(id, caller(request)))


class TakeBack(Route):
    @extend_schema(request=None, responses=dict)
    def post(self, request: Request, id: str) -> Response:
        """Takes my seat back from a stand-in."""
        return table_answer(request, play.take_seat_back(id, caller(request)))


class History(Route):
    @extend_schema(parameters=[inputs.HistoryQuery], responses=dict)
    def get(self, request: Request, id: str) -> Response:
        """What happened, as I may see it, oldest first."""
        seen = look(request, id)
        query = inputs.HistoryQuery.read(request.query_params)
        steps = seen.history(after=query["cursor"], limit=query["limit"])
        more = steps and steps[-1].number < seen.step_count
        return paging.page(
            request, [outputs.step(step) for step in steps], str(steps[-1].number) if more else None
        )


class Record(Route):
    @extend_schema(responses=dict)
    def get(self, request: Request, id: str) -> Response:
        """The whole game as `kingpost replay` reads it, once it is over."""
        return Response(look(request, id).record())
