"""Learning from the strongest bot: a hint during a game, and a review after it."""

from dataclasses import asdict
from typing import Annotated, Literal, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.views.base import Route, look
from games.domain.refusals import NotYourTurn, StalePrompt, WrongStatus
from games.models import reviews as stored
from games.perspective import Perspective
from games.services.playing import hints
from games.services.results import reviews


class Finding(TypedDict):
    """A move for which `hard`, knowing only what I knew, saw a clearly better one."""

    step: Annotated[int, "The step of my history after which I chose."]
    played: str
    played_label: str
    better: str
    better_label: str
    margin: Annotated[float, "How much better. 1 is the least that is reported."]
    reason: Annotated[str, "What the search measured, as a sentence. Empty if it has nothing plain to show."]


class Review(TypedDict):
    status: Literal["working", "finished", "failed"]
    done: Annotated[int, "How many of my choices have been looked at."]
    total: int
    findings: list[Finding]


class Advice(response_types.Move):
    """The move that `hard` would make from my view."""

    reason: Annotated[str, "What the search measured, as a sentence. Empty if it has nothing plain to show."]


class HintQuery(request_serializers.Input):
    round = serializers.IntegerField(
        required=False, min_value=1, help_text="In a match, the round. By default, the first that awaits me."
    )


class Hint(Route):
    @Operation(
        "get_hint", Advice, who=Who.SEATED, query=HintQuery, refusals=[WrongStatus, NotYourTurn, StalePrompt]
    )
    def post(self, request: Request, id: str) -> Response:
        """Ask for a hint.

        Only on my turn in an unrated game. Everyone sees in the history that I asked, but not the answer.
        """
        number = HintQuery.read(request.query_params).get("round")
        seen = Perspective(hints.ask(id, caller(request), number), request.user.pk)
        hint = seen.hint
        assert hint
        return Response(Advice(move=hint.move, label=hint.label, reason=seen.hint_reason))


class MyReview(Route):
    @Operation("get_review", Review, who=Who.SEATED)
    def get(self, request: Request, id: str) -> Response:
        """Get my review of a game, and its progress."""
        return _answer(reviews.find(look(request, id).table, caller(request)))

    @Operation("start_review", Review, who=Who.SEATED, refusals=[WrongStatus])
    def post(self, request: Request, id: str) -> Response:
        """Have a finished game reviewed.

        A worker does it. Asking again gives the same review.
        """
        return _answer(reviews.ask(look(request, id).table, caller(request)))


def _answer(review: stored.Review) -> Response:
    status = "failed" if review.failed else "finished" if review.finished else "working"
    findings = [asdict(found) for found in reviews.findings(review)]
    return Response({"status": status, "done": review.done, "total": review.total, "findings": findings})
