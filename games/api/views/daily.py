"""The daily deals: my table for a day, its standings, and the table of the month."""

from datetime import date, datetime
from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, response_types
from games.api.access import caller
from games.api.operations import Operation
from games.api.paging import Page
from games.api.request_serializers import Input
from games.api.views import clubs
from games.api.views.base import Route, table_answer
from games.domain import daily, matchpoints
from games.services.opening import daily as opening
from games.store import clubs as stored_clubs
from games.store import daily as days
from games.store import daily_report


class AmongQuery(Input):
    club = serializers.CharField(
        required=False, max_length=100, help_text="A club's `id`, for only its members."
    )


class DailyRound(TypedDict):
    gold: Annotated[int, "Seat 0's side's gold, less the other side's."]
    percent: float


class DailyStanding(TypedDict):
    place: Annotated[int, "From 1. Equal scores share a place."]
    name: str
    username: Annotated[str | None, "Null for one of the site's bots, or a deleted account."]
    percent: float
    rounds: Annotated[list[DailyRound | None], "In order. Null for a round that did not finish in time."]
    table: Annotated[str | None, "The table's id, once the day has closed."]


class DailyDeals(TypedDict):
    day: Annotated[str, "As 2030-01-07."]
    closed: bool
    closes_at: datetime
    seed_hash: str
    seed: Annotated[str | None, "Shown once the day has closed."]
    players: Annotated[int, "How many people have opened a table."]
    my_table: str | None
    standings_shown: Annotated[bool, "False until I have finished or the day has closed."]
    standings: Annotated[list[DailyStanding], "The hundred best and me, best first. Empty unless shown."]
    mine: DailyStanding | None
    share: Annotated[str | None, "My result as text that gives away no card, once I have finished."]


class MonthStanding(TypedDict):
    place: int
    username: str
    points: Annotated[float, "The sum of the player's 20 best daily percentages."]
    days: int
    average: float


class Today(Route):
    @Operation("play_daily", response_types.Table, status=201, repeat_status=200)
    def post(self, request: Request) -> Response:
        """Get my table for today's deals.

        It is opened if I have none.
        """
        return _my_table(request, days.today())


class Day(Route):
    @Operation("get_daily", DailyDeals, query=AmongQuery, path={"day": "2030-01-07"})
    def get(self, request: Request, day: str) -> Response:
        """Get a day's standings, as far as I may see them."""
        report = daily_report.report(daily.parse_day(day), request.user.pk, _among(request))
        answer = DailyDeals(
            day=report.day.isoformat(),
            closed=report.closed,
            closes_at=report.closes_at,
            seed_hash=report.seed_hash,
            seed=report.seed,
            players=report.players,
            my_table=report.table_id,
            standings_shown=report.shown,
            standings=[_standing(result, report.closed) for result in report.listed],
            mine=_standing(report.mine, report.closed) if report.mine else None,
            share=report.text_to_share,
        )
        return Response(answer)

    @Operation(
        "play_daily_of", response_types.Table, status=201, repeat_status=200, path={"day": "2030-01-07"}
    )
    def post(self, request: Request, day: str) -> Response:
        """Get my table for a day's deals.

        It is opened if I have none. Rounds that end after the day has closed score nothing.
        """
        return _my_table(request, daily.parse_day(day))


class Month(Route):
    @Operation("get_daily_month", Page[MonthStanding], query=AmongQuery, path={"month": "2030-01"})
    def get(self, request: Request, month: str) -> Response:
        """List a month's hundred best players of the daily deals."""
        table = [
            MonthStanding(
                place=one.place, username=one.name, points=one.points, days=one.days, average=one.average
            )
            for one in days.month(daily.parse_month(month), _among(request))[: daily_report.MOST_LISTED]
        ]
        return paging.page(request, table)


def _my_table(request: Request, day: date) -> Response:
    table, is_new = opening.table_for(caller(request), day)
    return table_answer(request, table, status=201 if is_new else 200)


def _standing(result: days.Result, closed: bool) -> DailyStanding:
    return DailyStanding(
        place=result.place,
        name=result.name,
        username=result.name if result.user_id else None,
        percent=result.percent,
        rounds=[
            None
            if gold is None or share is None
            else DailyRound(gold=gold, percent=matchpoints.percent(share))
            for gold, share in zip(result.gold, result.shares, strict=True)
        ],
        table=result.table_id if closed else None,
    )


def _among(request: Request) -> set[int] | None:
    club_id = AmongQuery.read(request.query_params).get("club")
    if club_id is None:
        return None
    return set(stored_clubs.people(clubs.visible(request, club_id)).values_list("pk", flat=True))
