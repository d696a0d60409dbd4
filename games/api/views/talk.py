"""A table's chat, and my private note on it."""

from datetime import datetime
from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, request_serializers
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.paging import Page
from games.api.views.base import Route
from games.domain.refusals import WrongStatus
from games.models import Table
from games.models import talk as stored
from games.services.playing import talk
from games.store import lookup


class ChatLine(TypedDict):
    number: Annotated[int, "From 1, within the table."]
    seat: int
    name: str
    text: Annotated[str, "One line of plain text. Escape it before you show it as HTML."]
    at: datetime


class Note(TypedDict):
    text: Annotated[str, "Only I can read it. Empty if I have written none."]


class ChatInput(request_serializers.ClosedInput):
    text = serializers.CharField(max_length=stored.LONGEST_LINE, help_text="Line breaks become spaces.")
    key = serializers.CharField(
        default="",
        max_length=stored.LONGEST_KEY,
        help_text="Letters, digits, `-` and `_`. The same text with the same key is stored once.",
    )


class ChatQuery(request_serializers.Input):
    cursor = serializers.IntegerField(default=0, min_value=0, help_text="The number of the last line seen.")
    limit = serializers.IntegerField(default=100, min_value=1, max_value=200)


class NoteInput(request_serializers.ClosedInput):
    text = serializers.CharField(max_length=stored.LONGEST_NOTE, allow_blank=True)


class Chat(Route):
    @Operation("get_chat", Page[ChatLine], who=Who.SEATED, query=ChatQuery, refusals=[WrongStatus])
    def get(self, request: Request, id: str) -> Response:
        """Read the chat, the oldest line first.

        Lines by anyone I have blocked are left out.
        """
        table = lookup.table(id)
        lines = talk.lines(table, caller(request))
        query = ChatQuery.read(request.query_params)
        limit = query["limit"]
        found = list(lines.filter(number__gt=min(query["cursor"], table.chat_length))[: limit + 1])
        cursor = str(found[limit - 1].number) if len(found) > limit else None
        return paging.page(request, [shown(table, line) for line in found[:limit]], cursor)

    @Operation(
        "send_chat",
        ChatLine,
        status=201,
        who=Who.SEATED,
        body=ChatInput,
        example={"text": "Good luck!", "key": "greeting-1"},
        refusals=[WrongStatus],
    )
    def post(self, request: Request, id: str) -> Response:
        """Say something to the table.

        Every seat sees it, and no spectator does. With no `key`, the same text within a minute is a retry.
        """
        line = talk.say(id, caller(request), **ChatInput.read(request.data))
        return Response(shown(line.table, line), status=201)


class MyNote(Route):
    @Operation("get_note", Note, who=Who.SEATED, refusals=[WrongStatus])
    def get(self, request: Request, id: str) -> Response:
        """Read my private note."""
        return Response(Note(text=talk.note(lookup.table(id), caller(request))))

    @Operation(
        "set_note",
        Note,
        who=Who.SEATED,
        body=NoteInput,
        example={"text": "East has no blue."},
        refusals=[WrongStatus],
    )
    def put(self, request: Request, id: str) -> Response:
        """Replace my private note."""
        return Response(Note(text=talk.set_note(id, caller(request), NoteInput.read(request.data)["text"])))


def shown(table: Table, line: stored.ChatLine) -> ChatLine:
    seat, name = talk.writer(table, line)
    return ChatLine(number=line.number, seat=seat, name=name, text=line.text, at=line.created_at)
