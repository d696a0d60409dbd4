"""The feed, as a page of JSON that can be waited for, or as server-sent events."""

import math
import re
from typing import Annotated, Any, TypedDict

from rest_framework import serializers
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Token
from games.api.access import caller
from games.api.operations import Operation
from games.api.request_serializers import Input
from games.api.views.base import Route
from games.domain.refusals import Invalid
from games.notices import feed
from games.streams import sse, subscriptions

LONGEST_WAIT = 30
# How often to authenticate an open request again, when its token is of a kind (such as OAuth) whose
# revocation the streams do not watch for.
RECHECK_SECONDS = 30


class FeedQuery(Input):
    after = serializers.CharField(
        default="", help_text="The `cursor` of my last answer, or `now`. Without it, from the oldest kept."
    )
    wait = serializers.FloatField(
        default=0, min_value=0, max_value=LONGEST_WAIT, help_text="Seconds to wait if there is nothing yet."
    )
    limit = serializers.IntegerField(default=200, min_value=1, max_value=1000)

    def validate_wait(self, wait: float) -> float:
        if math.isnan(wait):
            raise serializers.ValidationError("A valid number is required.")
        return wait


class Feed(TypedDict):
    results: list[feed.FeedEvent]
    cursor: Annotated[str, "Send it back as `after`."]


class EventStream(BaseRenderer):
    media_type = sse.MEDIA_TYPE

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> bytes:
        frames = [
            sse.frame(event["type"], JSONRenderer().render(event).decode(), event["id"])
            for event in data["results"]
        ]
        return ("".join(frames) or f"id: {data['cursor']}\n\n" * data["opening"]).encode()


class Events(Route):
    def check_throttles(self, request: Request) -> None:
        # A stream or long poll runs this view many times. Throttle only the first run.
        if subscriptions.of(request).cursor is None:
            super().check_throttles(request)

    @Operation(
        "list_events",
        Feed,
        query=FeedQuery,
        refusals=[feed.CursorExpired],
        headers={"Last-Event-ID": "On a stream, the cursor to resume from. It wins over `after`."},
        media={sse.MEDIA_TYPE: "Each event has its cursor as `id`, its type as `event`, and JSON as `data`."},
    )
    def get(self, request: Request) -> Response:
        """Read my feed, across all tables.

        Events come oldest first. With `Accept: text/event-stream` the answer stays open. One `your_turn`
        covers a whole turn, so keep moving while the table has legal moves for you.
        """
        query = FeedQuery.read(request.query_params)
        subscription = subscriptions.of(request)
        streaming = sse.is_wanted(request.headers.get("Accept", ""))
        if streaming or query["wait"]:
            _watch(request, subscription)
        resumed = request.headers.get("Last-Event-ID", "") if streaming else ""
        user_id = caller(request).pk
        page = feed.read(
            user_id, _cursor(subscription.cursor or resumed or query["after"], user_id), query["limit"]
        )
        answer = Feed(results=[feed.event(notice) for notice in page.notices], cursor=str(page.cursor))
        opening, subscription.cursor, subscription.more = (
            subscription.cursor is None,
            str(page.cursor),
            page.more,
        )
        if streaming:
            request.accepted_renderer, request.accepted_media_type = EventStream(), sse.MEDIA_TYPE
            # A stream that opens with no events sends just an `id` line, so that a client that began at `now`
            # has a cursor to resume from.
            return Response({**answer, "opening": opening})
        subscription.wait = 0 if page.notices else query["wait"]
        return Response(answer)


def _watch(request: Request, subscription: subscriptions.Subscription) -> None:
    topics = [f"user:{request.user.pk}"]
    token: Any = request.auth
    if isinstance(token, Token) and token.pk:
        topics.append(f"token:{token.pk}")
    else:
        subscription.recheck = RECHECK_SECONDS
    subscriptions.watch(request, *topics)


def _cursor(text: str, user_id: int) -> int | None:
    if text == "now":
        return feed.head(user_id).last
    if not re.fullmatch(r"[0-9]{0,18}", text):
        raise Invalid("after", f"That is not a cursor of this feed. {feed.CATCH_UP}")
    return int(text) if text else None
