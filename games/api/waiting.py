"""What the routes that can be waited on share: long polls and server-sent events over one cursor.

`games.streams` calls such a view again whenever its topic changes, so no thread waits.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Token
from games.api.request_serializers import Input
from games.api.views.base import Route
from games.streams import sse, subscriptions

LONGEST_WAIT = 30
# How often to authenticate an open request again, when its token is of a kind (such as OAuth) whose
# revocation the streams do not watch for.
RECHECK_SECONDS = 30

HEADERS = {"Last-Event-ID": "On a stream, the cursor to resume from. It wins over `after`."}
MEDIA = {sse.MEDIA_TYPE: "Each event has its cursor as `id`, its type as `event`, and JSON as `data`."}


class WaitQuery(Input):
    """A subclass adds `after`."""

    wait = serializers.FloatField(
        default=0, min_value=0, max_value=LONGEST_WAIT, help_text="Seconds to wait if there is nothing yet."
    )
    limit = serializers.IntegerField(default=200, min_value=1, max_value=1000)

    def validate_wait(self, wait: float) -> float:
        if math.isnan(wait):
            raise serializers.ValidationError("A valid number is required.")
        return wait


class EventStream(BaseRenderer):
    media_type = sse.MEDIA_TYPE

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> bytes:
        frames = [
            sse.frame(event["type"], JSONRenderer().render(event).decode(), event["id"])
            for event in data["results"]
        ]
        return ("".join(frames) or f"id: {data['cursor']}\n\n" * data["opening"]).encode()


class WaitingRoute(Route):
    def check_throttles(self, request: Request) -> None:
        # A stream or long poll runs its view many times. Throttle only the first run.
        if subscriptions.of(request).cursor is None:
            super().check_throttles(request)


def begin(request: Request, query: Mapping[str, Any], topic: str) -> str:
    """Watches the topic if the request is to stay open, and returns the cursor to read on from."""
    subscription, streaming = subscriptions.of(request), _is_stream(request)
    if streaming or query["wait"]:
        topics = [topic]
        token: Any = request.auth
        if isinstance(token, Token) and token.pk:
            topics.append(f"token:{token.pk}")
        else:
            subscription.recheck = RECHECK_SECONDS
        subscriptions.watch(request, *topics)
    resumed = request.headers.get("Last-Event-ID", "") if streaming else ""
    return subscription.cursor or resumed or str(query["after"])


def answer(
    request: Request, query: Mapping[str, Any], results: Sequence[Any], cursor: str, more: bool
) -> Response:
    """Each result has a `type`, and its cursor as `id`."""
    subscription = subscriptions.of(request)
    opening = subscription.cursor is None
    subscription.cursor, subscription.more = cursor, more
    if _is_stream(request):
        request.accepted_renderer, request.accepted_media_type = EventStream(), sse.MEDIA_TYPE
        # A stream that opens with no events sends just an `id` line, so that a client that began at `now`
        # has a cursor to resume from.
        return Response({"results": results, "cursor": cursor, "opening": opening})
    subscription.wait = 0 if results else query["wait"]
    return Response({"results": results, "cursor": cursor})


def _is_stream(request: Request) -> bool:
    return sse.is_wanted(request.headers.get("Accept", ""))
