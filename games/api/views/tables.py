"""Listing and opening tables, and looking at one."""

from dataclasses import replace
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, representations, request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.paging import Page
from games.api.views.base import Route, look, table_answer
from games.domain.refusals import TooManyTables
from games.models import Seat, Table
from games.perspective import Perspective
from games.services.opening import lobby
from games.services.people import blocks
from games.store import lookup

NEW_TABLE = {
    "game": "four-kingdoms",
    "options": {"crusade": True},
    "seats": [{"user": "north"}, {"bot": "hard"}, {"user": "south"}, {"open": True}],
    "clock": {"per_move": 86400},
}


class Tables(Route):
    @Operation("list_tables", Page[response_types.Table], query=request_serializers.TablesQuery)
    def get(self, request: Request) -> Response:
        """List my tables.

        The newest come first or, with `turn=mine`, the most urgent.
        """
        user = caller(request)
        query = request_serializers.TablesQuery.read(request.query_params)
        seats: QuerySet[Any] = Seat.objects.filter(user=user)
        order = "-table__created_at"
        if "turn" in query:
            seats, order = lookup.seats_awaiting(user.pk, with_daily=True), "urgency"
        if "status" in query:
            seats = seats.filter(table__status=query["status"])
        return page_of(request, query, seats, order, "table_id")

    @Operation(
        "open_table",
        response_types.Table,
        status=201,
        body=request_serializers.TableInput,
        example=NEW_TABLE,
        headers={"Idempotency-Key": "Any text. Requests of mine with the same key open only one table."},
        refusals=[TooManyTables],
    )
    def post(self, request: Request) -> Response:
        """Open a table.

        The people named are invited, and play starts when all seats are taken. `Location` has its address.
        """
        plan = replace(
            request_serializers.TableInput.read(request.data), key=request.headers.get("Idempotency-Key", "")
        )
        table = lobby.open_table(caller(request), plan)
        answer = table_answer(request, table, status=201)
        answer["Location"] = f"{request.path}{table.id}/"
        return answer


class OneTable(Route):
    @Operation("get_table", response_types.Table, who=Who.VIEWER, query=request_serializers.TableQuery)
    def get(self, request: Request, id: str) -> Response:
        """Look at a table."""
        return Response(representations.table(look(request, id)))


class Invitations(Route):
    @Operation("list_invitations", Page[response_types.Table], query=request_serializers.GameQuery)
    def get(self, request: Request) -> Response:
        """List the tables that I am invited to, the newest first."""
        seats = Seat.objects.filter(
            user=caller(request), status=Seat.Status.INVITED, table__status=Table.Status.WAITING
        )
        query = request_serializers.GameQuery.read(request.query_params)
        return page_of(request, query, seats, "-table__created_at", "table_id")


class Lobby(Route):
    @Operation("list_public_tables", Page[response_types.Table], query=request_serializers.LobbyQuery)
    def get(self, request: Request) -> Response:
        """List public tables to join or to watch, the newest first."""
        query = request_serializers.LobbyQuery.read(request.query_params)
        public = Table.objects.filter(visibility=Table.Visibility.PUBLIC, status=query["status"])
        tables = blocks.without_blocked(public, request.user.pk)
        if query["status"] == Table.Status.WAITING:
            tables = tables.filter(Exists(Seat.objects.filter(table=OuterRef("pk"), status=Seat.Status.OPEN)))
        return page_of(request, query, tables, "-created_at", "id")


def page_of(request: Request, query: dict[str, Any], rows: QuerySet[Any], order: str, key: str) -> Response:
    if "game" in query:
        rows = rows.filter(**{"slug" if rows.model is Table else "table__slug": query["game"]})
    ids, cursor = paging.table_ids(rows, order, key, query["cursor"], query["limit"])
    tables = [
        representations.listed_table(Perspective(table, request.user.pk)) for table in lookup.tables(ids)
    ]
    return paging.page(request, tables, cursor)
