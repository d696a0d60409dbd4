"""Other people: their profiles, blocking them, and reporting them to the operator."""

from datetime import datetime
from typing import Annotated, TypedDict

from django.conf import settings
from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope
from games.api import paging, request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation
from games.api.paging import Page
from games.api.views.base import Route
from games.models import Seat
from games.models.reports import Report
from games.services.people import blocks, reports
from games.store import lookup, profiles, tournaments
from games.wording import endings

SOMEONE = {"username": "opponent"}


class GameResults(TypedDict):
    """Private tables count too. Whoever resigned or forfeited lost."""

    game: response_types.Slug
    played: int
    won: int
    shared: Annotated[int, "Wins shared with another side."]
    lost: int


class RecentTable(TypedDict):
    id: str
    game: response_types.Slug
    finished_at: datetime | None
    names: Annotated[list[str], "Each seat's."]
    scores: list[int]
    seat: Annotated[int, "This person's."]
    result: endings.Result


class TournamentWin(TypedDict):
    id: Annotated[str | None, "Null, as is the name, for a private club's tournament that I may not see."]
    name: str | None
    game: response_types.Slug


class Profile(TypedDict):
    username: str
    url: Annotated[str, "The profile's page."]
    joined_at: datetime
    guest: bool
    owner: Annotated[str | None, "Who runs it, if it is a bot account."]
    blocked: Annotated[bool, "Whether I have blocked them."]
    results: list[GameResults]
    recent: Annotated[list[RecentTable], "The latest finished tables that are public, or that I sat at."]
    tournaments_won: Annotated[list[TournamentWin], "The latest first."]


class BlockedPerson(TypedDict):
    username: str


class SentReport(TypedDict):
    username: str
    table: str | None
    reason: str
    created_at: datetime


class BlocksQuery(request_serializers.PageQuery):
    cursor = serializers.RegexField(r"^[0-9]{1,18}\Z", default="0", help_text="Follow `next` to get one.")


class ReportInput(request_serializers.ClosedInput):
    username = serializers.CharField(max_length=100)
    table = serializers.CharField(default="", max_length=100, help_text="The id of a table of theirs.")
    reason = serializers.CharField(default="", allow_blank=True, max_length=Report.REASON_LENGTH)


class Person(Route):
    @Operation("get_profile", Profile, path=SOMEONE)
    def get(self, request: Request, username: str) -> Response:
        """Get a person's profile."""
        user, person = caller(request), profiles.person(username)
        tables = lookup.tables(profiles.recent_table_ids(person, user.pk))
        profile: Profile = {
            "username": person.username,
            "url": settings.KINGPOST_SITE_URL + reverse("profile", args=[person.username]),
            "joined_at": person.date_joined,
            "guest": person.is_guest,
            "owner": person.owner.username if person.owner else None,
            "blocked": user.blocks.filter(blocked=person).exists(),
            "results": [_results(tally) for tally in profiles.tallies(person)],
            "recent": [_recent(seat) for table in tables if (seat := table.seat_of(person.pk))],
            "tournaments_won": [
                {"id": won.pk if visible else None, "name": str(won) if visible else None, "game": won.slug}
                for won, visible in tournaments.latest_wins(person, user.pk)
            ],
        }
        return Response(profile)


class Blocks(Route):
    @Operation("list_blocks", Page[BlockedPerson], query=BlocksQuery)
    def get(self, request: Request) -> Response:
        """List the people whom I have blocked, the earliest first."""
        query = BlocksQuery.read(request.query_params)
        limit = query["limit"]
        later = blocks.blocks_by(caller(request)).filter(pk__gt=query["cursor"])
        found = list(later.order_by("pk")[: limit + 1])
        people = [BlockedPerson(username=block.blocked.username) for block in found[:limit]]
        return paging.page(request, people, str(found[limit - 1].pk) if len(found) > limit else None)


class OneBlock(Route):
    @Operation("block", BlockedPerson, scope=Scope.MANAGE, path=SOMEONE)
    def put(self, request: Request, username: str) -> Response:
        """Block a person.

        We cannot sit down at one table, and are parted at any that has yet to start. Games under way go on.
        """
        person = profiles.person(username)
        blocks.block(caller(request), person)
        return Response(BlockedPerson(username=person.username))

    @Operation("unblock", None, status=204, scope=Scope.MANAGE, path=SOMEONE)
    def delete(self, request: Request, username: str) -> Response:
        """Unblock a person."""
        blocks.unblock(caller(request), profiles.person(username))
        return Response(status=204)


class Reports(Route):
    @Operation(
        "report", SentReport, status=201, body=ReportInput, example={**SOMEONE, "reason": "Rude in chat"}
    )
    def post(self, request: Request) -> Response:
        """Report a person to the site's operator.

        An account may send only a few a day. The same report, sent twice, is stored once.
        """
        sent = ReportInput.read(request.data)
        person = profiles.person(sent["username"])
        made = reports.report(caller(request), person, sent["reason"], sent["table"])
        answer = SentReport(
            username=person.username, table=made.table_id, reason=made.reason, created_at=made.created_at
        )
        return Response(answer, status=201)


def _results(tally: profiles.Tally) -> GameResults:
    return GameResults(
        game=tally.game.slug, played=tally.played, won=tally.won, shared=tally.shared, lost=tally.lost
    )


def _recent(seat: Seat) -> RecentTable:
    return {
        "id": seat.table.id,
        "game": seat.table.slug,
        "finished_at": seat.table.finished_at,
        "names": seat.table.names,
        "scores": seat.table.scores,
        "seat": seat.number,
        "result": endings.result_of(seat),
    }
