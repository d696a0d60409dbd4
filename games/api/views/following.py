"""One table's steps and chat as they happen: a page of JSON that can be waited for, or server-sent events."""

import re
from dataclasses import astuple, dataclass, replace
from typing import Annotated, Literal, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import representations, response_types, waiting
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.views import talk as chat
from games.api.views.base import look
from games.api.views.history import require_same_timeline
from games.domain.refusals import Invalid, WrongStatus
from games.models import Table
from games.notices.feed import CursorExpired
from games.perspective import Perspective
from games.services.playing import talk
from games.store import lookup


class FollowingQuery(waiting.WaitQuery):
    after = serializers.CharField(
        default="", help_text="The `cursor` of my last answer, or `now`. Without it, from the first step."
    )
    invite = serializers.CharField(
        required=False, help_text="The table's `invite`, to wait at a private table before joining it."
    )


class Happening(TypedDict):
    """A step of my history, or a line of the chat."""

    id: Annotated[str, "The cursor that follows it."]
    type: Annotated[Literal["step", "chat"], "Which of the next two fields is filled."]
    step: Annotated[response_types.Step | None, "The step, as `history/` gives it."]
    chat: Annotated[chat.ChatLine | None, "The line, as `chat/` gives it. A spectator gets none."]


class Happenings(TypedDict):
    results: list[Happening]
    cursor: Annotated[str, "Send it back as `after`."]


@dataclass(frozen=True)
class Cursor:
    """The last step and line that were sent. Both are numbers that the viewer is shown anyway."""

    timeline: int
    step: int = 0
    line: int = 0

    def __str__(self) -> str:
        return "-".join(map(str, astuple(self)))


class TableEvents(waiting.WaitingRoute):
    @Operation(
        "follow_table",
        Happenings,
        who=Who.VIEWER,
        query=FollowingQuery,
        refusals=[CursorExpired, WrongStatus],
        headers=waiting.HEADERS,
        media=waiting.MEDIA,
    )
    def get(self, request: Request, id: str) -> Response:
        """Follow a table's history and chat.

        They come oldest first, as I may see them. With `Accept: text/event-stream` the answer stays open.
        """
        query = FollowingQuery.read(request.query_params)
        after = waiting.begin(request, query, f"table:{lookup.checked_id(id)}")
        seen = look(request, id)
        if seen.table.status == Table.Status.CANCELLED:
            raise WrongStatus("This table was cancelled, so nothing more will happen at it.")
        cursor = _cursor(request, seen, after)
        found = _following(request, seen, cursor, query["limit"] + 1)
        results = found[: query["limit"]]
        last = results[-1]["id"] if results else str(cursor)
        return waiting.answer(request, query, results, last, more=len(found) > len(results))


def _has_chat(seen: Perspective) -> bool:
    return talk.is_open_to(seen.table, seen.seat)


def _cursor(request: Request, seen: Perspective, text: str) -> Cursor:
    timeline = seen.table.timeline
    if not text:
        return Cursor(timeline)
    if text == "now":
        last = talk.lines(seen.table, caller(request)).last() if _has_chat(seen) else None
        return Cursor(timeline, seen.step_count, last.number if last else 0)
    if numbers := re.fullmatch(r"([0-9]{1,18})-([0-9]{1,9})-([0-9]{1,9})", text):
        cursor = Cursor(*map(int, numbers.groups()))
        require_same_timeline(seen, cursor.step + cursor.line, cursor.timeline)
        if cursor.step <= seen.step_count and cursor.line <= (seen.table.chat_length if seen.seat else 0):
            return replace(cursor, timeline=timeline)
    raise Invalid("after", "That is not a cursor of this table. Leave it out to read from the start.")


def _following(request: Request, seen: Perspective, cursor: Cursor, limit: int) -> list[Happening]:
    """Steps and lines, merged by time. Each keeps its own order, whatever the clock did."""
    steps = [representations.step(step) for step in seen.history(cursor.step, limit)]
    lines = []
    if _has_chat(seen) and cursor.line < seen.table.chat_length:
        unread = talk.lines(seen.table, caller(request)).filter(number__gt=cursor.line)
        lines = [chat.shown(seen.table, line) for line in unread[:limit]]
    found: list[Happening] = []
    while (steps or lines) and len(found) < limit:
        if steps and not (lines and lines[0]["at"] < steps[0]["at"]):
            cursor = replace(cursor, step=steps[0]["number"])
            found.append(Happening(id=str(cursor), type="step", step=steps.pop(0), chat=None))
        else:
            cursor = replace(cursor, line=lines[0]["number"])
            found.append(Happening(id=str(cursor), type="chat", step=None, chat=lines.pop(0)))
    return found
