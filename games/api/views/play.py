"""What a player does in their own seat: moving, queueing moves, resigning and coming back."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.views.base import Route, table_answer
from games.domain.refusals import IllegalMove, NotYourTurn, StalePrompt, WrongStatus
from games.services.playing import calling_off, play, queues


class QueueInput(request_serializers.ClosedInput):
    moves = request_serializers.BoundedList(
        child=serializers.CharField(max_length=1000),
        max_length=100,
        help_text="Moves from `queue_offers`, the next one first. An empty list clears the queue.",
    )
    prompt = serializers.CharField(
        required=False, max_length=100, help_text="With it, nothing is queued if my seat has moved on."
    )


class OnlyMoveInput(request_serializers.ClosedInput):
    play_only_move = serializers.BooleanField(allow_null=True, help_text="Null follows my account's setting.")


class Moves(Route):
    @Operation(
        "make_move",
        response_types.Table,
        who=Who.SEATED,
        body=request_serializers.MoveInput,
        example={"move": "play red-king", "prompt": "5d41c07be2a9f310"},
        refusals=[StalePrompt, NotYourTurn, WrongStatus, IllegalMove],
    )
    def post(self, request: Request, id: str) -> Response:
        """Make a move.

        The same move with the same prompt answers 200 and changes nothing, however late it comes. Any
        other move with an old prompt answers 409.
        """
        sent = request_serializers.MoveInput.read(request.data)
        return table_answer(request, play.make_move(id, caller(request), sent["move"], sent["prompt"]))


class Queue(Route):
    @Operation(
        "set_queue",
        response_types.Table,
        who=Who.SEATED,
        body=QueueInput,
        example={"moves": []},
        refusals=[StalePrompt, WrongStatus, IllegalMove],
    )
    def put(self, request: Request, id: str) -> Response:
        """Queue moves.

        Replaces my queue. Each move is played for me on a later turn, after a pause, if it is legal then.
        Nobody else can tell that it was queued.
        """
        sent = QueueInput.read(request.data)
        return table_answer(request, queues.set_queue(id, caller(request), sent["moves"], sent.get("prompt")))


class OnlyMove(Route):
    @Operation(
        "set_only_move",
        response_types.Table,
        who=Who.SEATED,
        body=OnlyMoveInput,
        example={"play_only_move": True},
        refusals=[WrongStatus],
    )
    def put(self, request: Request, id: str) -> Response:
        """Have my only legal move played for me."""
        wanted = OnlyMoveInput.read(request.data)["play_only_move"]
        return table_answer(request, queues.set_play_only_move(id, caller(request), wanted))


class Resign(Route):
    @Operation("resign", response_types.Table, who=Who.SEATED, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Resign.

        Leaves a running game, which loses it. Resigning twice changes nothing.
        """
        return table_answer(request, play.resign(id, caller(request)))


class CallOff(Route):
    @Operation("call_off", response_types.Table, who=Who.SEATED, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Call a game off.

        Only before my seat's first move. The game finishes with no winner, and no rating changes. Once I
        have used the week's allowance, this answers 403. Calling a game off twice changes nothing.
        """
        return table_answer(request, calling_off.call_off(id, caller(request)))


class TakeBack(Route):
    @Operation("take_seat_back", response_types.Table, who=Who.SEATED, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Take my seat back from a stand-in."""
        return table_answer(request, play.take_seat_back(id, caller(request)))
