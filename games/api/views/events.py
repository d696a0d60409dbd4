"""The feed, as a page of JSON that can be waited for, or as server-sent events."""

import re
from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import waiting
from games.api.access import caller
from games.api.operations import Operation
from games.domain.refusals import Invalid
from games.notices import feed


class FeedQuery(waiting.WaitQuery):
    after = serializers.CharField(
        default="", help_text="The `cursor` of my last answer, or `now`. Without it, from the oldest kept."
    )


class Feed(TypedDict):
    results: list[feed.FeedEvent]
    cursor: Annotated[str, "Send it back as `after`."]


class Events(waiting.WaitingRoute):
    @Operation(
        "list_events",
        Feed,
        query=FeedQuery,
        refusals=[feed.CursorExpired],
        headers=waiting.HEADERS,
        media=waiting.MEDIA,
    )
    def get(self, request: Request) -> Response:
        """Read my feed, across all tables.

        Events come oldest first. With `Accept: text/event-stream` the answer stays open. One `your_turn`
        covers a whole turn, so keep moving while the table has legal moves for you.
        """
        query = FeedQuery.read(request.query_params)
        user_id = caller(request).pk
        after = waiting.begin(request, query, f"user:{user_id}")
        page = feed.read(user_id, _cursor(after, user_id), query["limit"])
        results = [feed.event(notice) for notice in page.notices]
        return waiting.answer(request, query, results, str(page.cursor), page.more)


def _cursor(text: str, user_id: int) -> int | None:
    if text == "now":
        return feed.head(user_id).last
    if not re.fullmatch(r"[0-9]{0,18}", text):
        raise Invalid("after", f"That is not a cursor of this feed. {feed.CATCH_UP}")
    return int(text) if text else None
