"""A club's ladders: one for each game that two can play."""

from datetime import datetime
from functools import partial
from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import response_types
from games.api.access import caller
from games.api.operations import Operation
from games.api.request_serializers import ClosedInput
from games.api.views import clubs
from games.api.views.base import Route, table_answer
from games.domain.refusals import WrongStatus
from games.services.competitions import ladders

RECENT = 50


class ChallengeInput(ClosedInput):
    username = serializers.CharField(max_length=100, help_text="Someone whose `refusal` is null.")


class LadderPlace(TypedDict):
    place: Annotated[int, "From 1."]
    username: str
    away: Annotated[bool, "On vacation."]
    refusal: Annotated[str | None, "Why I cannot challenge them now. Null if I can."]


class Challenge(TypedDict):
    table: str
    challenger: Annotated[str | None, "Null once the account is deleted."]
    defender: str | None
    created_at: datetime
    climbed: Annotated[int, "How many places it moved the challenger up."]


class Ladder(TypedDict):
    game: response_types.Slug
    places: list[LadderPlace]
    running: list[Challenge]
    finished: Annotated[list[Challenge], "The latest, the newest first."]


_OfLadder: partial[Operation] = partial(clubs.OfClub, path={"id": clubs.EXAMPLE_ID, "game": "jocasta"})


class OneLadder(Route):
    @_OfLadder("get_ladder", Ladder)
    def get(self, request: Request, id: str, game: str) -> Response:
        """Look at a ladder."""
        return _ladder(request, id, game)


class Join(Route):
    @_OfLadder("join_ladder", Ladder)
    def post(self, request: Request, id: str, game: str) -> Response:
        """Join a ladder, at the bottom.

        This is my consent to be challenged.
        """
        ladders.join(id, game, caller(request))
        return _ladder(request, id, game)


class Leave(Route):
    @_OfLadder("leave_ladder", Ladder)
    def post(self, request: Request, id: str, game: str) -> Response:
        """Leave a ladder."""
        ladders.leave(id, game, caller(request))
        return _ladder(request, id, game)


class Challenges(Route):
    @_OfLadder(
        "challenge",
        response_types.Table,
        status=201,
        body=ChallengeInput,
        example={"username": "opponent"},
        refusals=[WrongStatus],
    )
    def post(self, request: Request, id: str, game: str) -> Response:
        """Challenge someone for their place.

        The game starts at once. While it runs, the same challenge gives the same table.
        """
        name = ChallengeInput.read(request.data)["username"]
        return table_answer(request, ladders.challenge(id, game, caller(request), name), status=201)


def _ladder(request: Request, club_id: str, slug: str) -> Response:
    club, game = clubs.visible(request, club_id), ladders.game_of(slug)
    places = ladders.places(club, game, caller(request))
    answer = Ladder(
        game=game.slug,
        places=[
            LadderPlace(place=p.number, username=p.user.username, away=p.away, refusal=p.refusal or None)
            for p in places
        ],
        running=[_challenge(place.challenge) for place in places if place.challenge],
        finished=list(map(_challenge, ladders.results(club, game, RECENT))),
    )
    return Response(answer)


def _challenge(challenge: ladders.ChallengeLine) -> Challenge:
    return Challenge(
        table=challenge.table_id,
        challenger=challenge.challenger,
        defender=challenge.defender,
        created_at=challenge.created_at,
        climbed=challenge.climbed,
    )
