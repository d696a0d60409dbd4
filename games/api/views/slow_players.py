"""What a player can do about another who is slow."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.views.base import Route, table_answer
from games.domain.refusals import WrongStatus
from games.services.playing import slow_players

# Generated clients name a module after the tag, so it keeps its released name.
TAG = "courtesies"


class GiftInput(request_serializers.ClosedInput):
    deadline = serializers.DateTimeField(
        required=False,
        help_text="The seat's `deadline` as I saw it. With it, a repeated request gives nothing more.",
    )


def _courtesy(name: str, body: type[request_serializers.Input] | None = None) -> Operation:
    return Operation(
        name,
        response_types.Table,
        who=Who.SEATED,
        body=body,
        example={},
        path={"number": 1},
        refusals=[WrongStatus],
    )


class GiveTime(Route):
    @_courtesy("give_time", GiftInput)
    def post(self, request: Request, id: str, number: int) -> Response:
        """Give an opponent more time.

        They get a day more, or their turn's length if that is shorter.
        """
        deadline = GiftInput.read(request.data).get("deadline")
        return table_answer(request, slow_players.give_time(id, caller(request), number, deadline))


class Poke(Route):
    @_courtesy("poke")
    def post(self, request: Request, id: str, number: int) -> Response:
        """Nudge a player whose turn it is.

        A second nudge from me in the same turn does nothing.
        """
        return table_answer(request, slow_players.poke(id, caller(request), number))


class HandToBot(Route):
    @_courtesy("hand_to_bot")
    def post(self, request: Request, id: str, number: int) -> Response:
        """Call a stand-in for a silent player.

        Only at a table with no clock, after a long silence and a warning. They can take the seat back.
        """
        return table_answer(request, slow_players.hand_to_bot(id, caller(request), number))
