"""Getting a game started: taking, giving up and filling seats, entropy, and rematches."""

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.views.base import Route, table_answer
from games.domain.refusals import TooManyTables, WrongStatus
from games.services.opening import lobby, rematches

ENTROPY = {"entropy": "a heron on the weir"}


class Join(Route):
    @Operation(
        "join_table",
        response_types.Table,
        who=Who.VIEWER,
        body=request_serializers.JoinInput,
        example=ENTROPY,
        refusals=[WrongStatus, TooManyTables],
    )
    def post(self, request: Request, id: str) -> Response:
        """Take my invited seat or an open one.

        Play starts when all seats are taken. Joining twice changes nothing.
        """
        sent = request_serializers.JoinInput.read(request.data)
        table = lobby.join(id, caller(request), sent["invite"] or "", sent["entropy"], sent["seat"])
        return table_answer(request, table)


class Leave(Route):
    @Operation("leave_table", response_types.Table, who=Who.SEATED, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Give up my seat before the start.

        The seat becomes open. If I opened the table, or it is my rematch, it is cancelled.
        """
        return table_answer(request, lobby.leave(id, caller(request)))


class Decline(Leave):
    @Operation("decline_invitation", response_types.Table, who=Who.SEATED, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Decline an invitation.

        The same as giving up the seat.
        """
        return super().post(request, id)


class Cancel(Route):
    @Operation("cancel_table", response_types.Table, who=Who.CREATOR, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Cancel a table before the start."""
        return table_answer(request, lobby.cancel(id, caller(request)))


class OneSeat(Route):
    @Operation(
        "fill_seat",
        response_types.Table,
        who=Who.CREATOR,
        body=request_serializers.SeatInput,
        example={"bot": "normal"},
        path={"number": 3},
        refusals=[WrongStatus],
    )
    def put(self, request: Request, id: str, number: int) -> Response:
        """Change another seat before the start.

        Invites somebody else to it, gives it to a bot, or opens it. A seat that a person has taken can only
        be opened.
        """
        wanted = request_serializers.SeatInput.read(request.data)
        return table_answer(request, lobby.fill_seat(id, caller(request), number, wanted))


class Entropy(Route):
    @Operation(
        "set_entropy",
        response_types.Table,
        who=Who.SEATED,
        body=request_serializers.EntropyInput,
        example=ENTROPY,
        refusals=[WrongStatus],
    )
    def put(self, request: Request, id: str) -> Response:
        """Add my entropy before the start.

        Note the table's `seed_hash` first: it shows that the seed was fixed before the site saw my words.
        """
        entropy = request_serializers.EntropyInput.read(request.data)["entropy"]
        return table_answer(request, lobby.add_entropy(id, caller(request), entropy))


class Release(Route):
    @Operation(
        "release_table",
        response_types.Table,
        who=Who.CREATOR,
        body=request_serializers.EntropyInput,
        example=ENTROPY,
        refusals=[WrongStatus],
    )
    def post(self, request: Request, id: str) -> Response:
        """Let a table that I held start.

        It starts as soon as its seats are taken. Releasing it twice changes nothing.
        """
        entropy = request_serializers.EntropyInput.read(request.data)["entropy"]
        return table_answer(request, lobby.release(id, caller(request), entropy))


class Rematch(Route):
    @Operation("rematch", response_types.Table, who=Who.SEATED, refusals=[WrongStatus, TooManyTables])
    def post(self, request: Request, id: str) -> Response:
        """Play again.

        Opens the rematch or, if another player has, joins it. The answer is the new table.
        """
        return table_answer(request, rematches.rematch(id, caller(request)))
