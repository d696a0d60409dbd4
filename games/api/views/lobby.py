"""Listing and opening tables, and taking or giving up a seat."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games import lookup
from games.api import inputs, outputs, paging
from games.api.access import caller
from games.api.views.base import Route, table_answer
from games.models import Seat
from games.perspective import Perspective
from games.services import lobby


class Tables(Route):
    @extend_schema(operation_id="tables_list", parameters=[inputs.TablesQuery], responses=dict)
    def get(self, request: Request) -> Response:
        """My tables, newest first. With `turn=mine`, those that await me, the most urgent first."""
        user = caller(request)
        query = inputs.TablesQuery.read(request.query_params)
        seats: QuerySet[Any] = Seat.objects.filter(user=user)
        order = "-table__created_at"
        if "turn" in query:
            seats, order = lookup.seats_awaiting(user.pk), "urgency"
        if "status" in query:
            seats = seats.filter(table__status=query["status"])
        ids, cursor = paging.table_ids(seats, order, "table_id", query["cursor"], query["limit"])
        tables = [outputs.listed_table(Perspective(table, user.pk)) for table in lookup.tables(ids)]
        return paging.page(request, tables, cursor)

    @extend_schema(request=inputs.TableInput, responses={201: dict})
    def post(self, request: Request) -> Response:
        """Opens a table. Requests with the same `Idempotency-Key` header open only one."""
        plan = replace(inputs.TableInput.read(request.data), key=request.headers.get("Idempotency-Key", ""))
        table = lobby.open_table(caller(request), plan)
        answer = table_answer(request, table, status=201)
        answer["Location"] = f"{request.path}{table.id}/"
        return answer


class Join(Route):
    @extend_schema(request=inputs.InviteInput, responses=dict)
    def post(self, request: Request, id: str) -> Response:
        """Takes my invited seat or an open one. Play starts when all seats are taken."""
        invite = inputs.InviteInput.read(request.data)["invite"] or ""
        return table_answer(request, lobby.join(id, caller(request), invite))


class Leave(Route):
    @extend_schema(request=None, responses=dict)
    def post(self, request: Request, id: str) -> Response:
        """Declines an invitation, or gives up my seat before the start. The seat becomes open."""
        return table_answer(request, lobby.leave(id, caller(request)))


class Cancel(Route):
    @extend_schema(request=None, responses=dict)
    def post(self, request: Request, id: str) -> Response:
        """Cancels a table that I opened, before the start."""
        return table_answer(request, lobby.cancel(id, caller(request)))
