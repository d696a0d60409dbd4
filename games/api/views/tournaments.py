"""Tournaments: making, entering, following and organising them."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, tournament_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.request_serializers import ClockInput, ClosedInput, Input
from games.api.tournament_types import (
    TournamentFixture,
    TournamentLogLine,
    TournamentSummary,
    WholeTournament,
)
from games.api.views.base import Route
from games.domain.refusals import WrongStatus
from games.domain.text import one_line
from games.domain.tournaments.meetings import Result
from games.models.tournaments import Tournament
from games.services.competitions.tournaments import creating, entries, rulings, starting, substitutes
from games.services.competitions.tournaments.creating import TournamentLimit, TournamentPlan
from games.store import tournaments
from games.store.tournament_overview import Overview


class TournamentInput(ClosedInput):
    name = serializers.CharField(max_length=1000)
    game = serializers.CharField(max_length=100, help_text="The `slug` of a game of skill.")
    format = serializers.ChoiceField(Tournament.Format.values)
    club = serializers.CharField(required=False, allow_null=True, max_length=100, help_text="A club's id.")
    options = serializers.DictField(required=False, help_text="Any of the game's options, by name.")
    clock = ClockInput(
        required=False, help_text="By default three days a move, with vacations only in a round robin."
    )
    rated = serializers.BooleanField(required=False, help_text="True by default.")
    partners = serializers.ChoiceField(
        Tournament.Partners.values,
        required=False,
        help_text="In a round robin the default is `as-entered`: fixed pairs if anyone names a partner, and "
        "otherwise changing partners. The other formats have fixed pairs.",
    )
    duplicate = serializers.BooleanField(required=False, help_text="For a match: a round shares its deals.")
    at_once = serializers.IntegerField(
        required=False, help_text="In a round robin: games at a time, 3 by default."
    )
    rounds = serializers.IntegerField(required=False, help_text="In a Swiss. By default they suit the field.")
    size = serializers.IntegerField(required=False, help_text="The most entrants. A cup has 8 by default.")

    def validate(self, attrs: dict[str, Any]) -> TournamentPlan:
        if "clock" in attrs and "vacation" not in self.initial_data["clock"]:
            attrs["clock"] = replace(attrs["clock"], vacation=creating.usual_clock(attrs["format"]).vacation)
        return TournamentPlan(**attrs)


class TournamentQuery(Input):
    club = serializers.CharField(required=False, max_length=100, help_text="Only this club's.")
    status = serializers.ChoiceField(Tournament.Status.values, required=False)
    mine = serializers.BooleanField(
        default=False, help_text="Only those that I am in, am asked into, or made."
    )
    cursor = serializers.CharField(default="", max_length=200)
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)


class FixtureQuery(Input):
    round = serializers.IntegerField(required=False, min_value=1)
    mine = serializers.BooleanField(default=False)


class TournamentEntryInput(ClosedInput):
    partner = serializers.CharField(default="", allow_blank=True, max_length=100)


class TournamentReasonInput(ClosedInput):
    reason = serializers.CharField(max_length=1000, help_text="The players will see it.")


class WithdrawalInput(TournamentReasonInput):
    player = serializers.CharField(max_length=100, help_text="One of the `handles` in the standings.")


class TournamentSubstituteInput(WithdrawalInput):
    substitute = serializers.CharField(max_length=100)


class AwardInput(TournamentReasonInput):
    to = serializers.ChoiceField(["home", "away", "shared"])


_ID = {"id": "t4nq7xkd2mwe9hbr"}
_Reading = partial(Operation, who=Who.VIEWER, path=_ID)
_Playing = partial(_Reading, answer=WholeTournament, refusals=[WrongStatus, TournamentLimit])
_Organising = partial(Operation, answer=WholeTournament, who=Who.CREATOR, path=_ID, refusals=[WrongStatus])


def _look(request: Request, tournament_id: str) -> Overview:
    return Overview(tournaments.visible(tournament_id, request.user.pk))


def _answer(request: Request, tournament: Tournament, status: int = 200) -> Response:
    """The tournament as it is now, since more may have followed from the request."""
    tournament.refresh_from_db()
    return Response(tournament_types.whole(Overview(tournament), caller(request)), status=status)


class Tournaments(Route):
    @Operation("list_tournaments", paging.Page[TournamentSummary], query=TournamentQuery)
    def get(self, request: Request) -> Response:
        """List the tournaments that I may see, newest first."""
        query, user = TournamentQuery.read(request.query_params), caller(request)
        found = tournaments.visible_to(user.pk)
        found = found.filter(**{key: one_line(query[key]) for key in ("club", "status") if key in query})
        if query["mine"]:
            found = found.filter(tournaments.involving(user.pk))
        ids, cursor = paging.table_ids(found, "-created_at", "pk", query["cursor"], query["limit"])
        listed = Tournament.objects.filter(pk__in=ids).order_by("-created_at", "pk")
        return paging.page(request, [tournament_types.summary(one) for one in listed], cursor)

    @Operation(
        "create_tournament",
        WholeTournament,
        status=201,
        body=TournamentInput,
        refusals=[TournamentLimit],
        headers={"Idempotency-Key": "Any text. Requests of mine with the same key make only one tournament."},
        example={"name": "Spring league", "game": "jocasta", "format": "round-robin"},
    )
    def post(self, request: Request) -> Response:
        """Make a tournament.

        I organise it, and am not entered.
        """
        plan = replace(TournamentInput.read(request.data), key=request.headers.get("Idempotency-Key", ""))
        return _answer(request, creating.create(caller(request), plan), 201)


class OneTournament(Route):
    @_Reading("get_tournament", WholeTournament)
    def get(self, request: Request, id: str) -> Response:
        """Get a tournament, with its standings."""
        return Response(tournament_types.whole(_look(request, id), caller(request)))


class Fixtures(Route):
    @_Reading("list_fixtures", paging.Page[TournamentFixture], query=FixtureQuery)
    def get(self, request: Request, id: str) -> Response:
        """List a tournament's fixtures, in the order made."""
        overview, query = _look(request, id), FixtureQuery.read(request.query_params)
        fixtures = overview.fixtures_of(request.user.pk) if query["mine"] else overview.fixtures
        wanted = (fixture for fixture in fixtures if query.get("round") in (None, fixture.round))
        return paging.page(request, [tournament_types.fixture(overview, fixture) for fixture in wanted])


class Log(Route):
    @_Reading("get_tournament_log", paging.Page[TournamentLogLine])
    def get(self, request: Request, id: str) -> Response:
        """Read a tournament's log, newest first."""
        return paging.page(request, tournament_types.log(_look(request, id)))


class Enter(Route):
    @_Playing("enter_tournament", body=TournamentEntryInput, example={})
    def post(self, request: Request, id: str) -> Response:
        """Enter a tournament.

        This is my consent to be seated. A partner whom I name must enter too. Entering again renews my entry.
        """
        partner = TournamentEntryInput.read(request.data)["partner"]
        return _answer(request, entries.enter(id, caller(request), partner))


class Leave(Route):
    @_Playing("leave_tournament")
    def post(self, request: Request, id: str) -> Response:
        """Leave a tournament, or decline to be a partner or a substitute.

        After the start, I resign my running games and lose those to come.
        """
        return _answer(request, entries.leave(id, caller(request)))


class Accept(Route):
    @_Playing("accept_substitution")
    def post(self, request: Request, id: str) -> Response:
        """Agree to be a substitute."""
        return _answer(request, substitutes.accept(id, caller(request)))


class Start(Route):
    @_Organising("start_tournament")
    def post(self, request: Request, id: str) -> Response:
        """Close the entries and make the first tables.

        It is safe to repeat. In a very large field, the last of the tables follow within seconds.
        """
        return _answer(request, starting.start(id, caller(request)))


class Cancel(Route):
    @_Organising("cancel_tournament", body=TournamentReasonInput, example={"reason": "Too few entered"})
    def post(self, request: Request, id: str) -> Response:
        """Cancel a tournament.

        No more games start, and nobody wins. Running games can be finished.
        """
        return _answer(
            request, rulings.cancel(id, caller(request), **TournamentReasonInput.read(request.data))
        )


class Withdraw(Route):
    @_Organising(
        "withdraw_entrant", body=WithdrawalInput, example={"player": "opponent", "reason": "Moved away"}
    )
    def post(self, request: Request, id: str) -> Response:
        """Withdraw the entrant who includes a player."""
        asked = WithdrawalInput.read(request.data)
        return _answer(request, rulings.withdraw(id, caller(request), asked["player"], asked["reason"]))


class Substitute(Route):
    @_Organising(
        "ask_substitute",
        body=TournamentSubstituteInput,
        example={"player": "opponent", "substitute": "reserve", "reason": "In hospital"},
    )
    def post(self, request: Request, id: str) -> Response:
        """Ask someone to take a player's place.

        The change is made when they accept.
        """
        asked, user = TournamentSubstituteInput.read(request.data), caller(request)
        return _answer(
            request, substitutes.ask(id, user, asked["player"], asked["substitute"], asked["reason"])
        )


class Award(Route):
    @_Organising(
        "award_fixture",
        body=AwardInput,
        path=_ID | {"number": 1},
        example={"to": "home", "reason": "Conceded"},
    )
    def post(self, request: Request, id: str, number: int) -> Response:
        """Award a fixture.

        Its table, if it has one, is voided.
        """
        asked = AwardInput.read(request.data)
        return _answer(request, rulings.decide(id, caller(request), number, asked["to"], asked["reason"]))


class Void(Route):
    @_Organising(
        "void_fixture",
        body=TournamentReasonInput,
        path=_ID | {"number": 1},
        example={"reason": "Cards were shown"},
    )
    def post(self, request: Request, id: str, number: int) -> Response:
        """Void a fixture, and its table."""
        reason = TournamentReasonInput.read(request.data)["reason"]
        return _answer(request, rulings.decide(id, caller(request), number, Result.VOID, reason))


routes = [
    path("tournaments/", Tournaments.as_view()),
    path("tournaments/<id>/", OneTournament.as_view()),
    path("tournaments/<id>/fixtures/", Fixtures.as_view()),
    path("tournaments/<id>/log/", Log.as_view()),
    path("tournaments/<id>/enter/", Enter.as_view()),
    path("tournaments/<id>/leave/", Leave.as_view()),
    path("tournaments/<id>/accept/", Accept.as_view()),
    path("tournaments/<id>/start/", Start.as_view()),
    path("tournaments/<id>/cancel/", Cancel.as_view()),
    path("tournaments/<id>/withdraw/", Withdraw.as_view()),
    path("tournaments/<id>/substitute/", Substitute.as_view()),
    path("tournaments/<id>/fixtures/<int:number>/award/", Award.as_view()),
    path("tournaments/<id>/fixtures/<int:number>/void/", Void.as_view()),
]
