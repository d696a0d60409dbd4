"""The site's games, and all that a form for opening a table needs."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from django.conf import settings
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import response_types
from games.api.openapi import titles
from games.api.operations import Operation
from games.api.views.base import Route
from games.domain import clock
from games.models import Table
from rules_engine import bots, registry
from rules_engine.protocol import AnyGame


class GameOption(TypedDict):
    name: Annotated[str, "Its key in a table's `options`."]
    title: str
    help: str
    values: Annotated[Sequence[bool | str], "False and true make a checkbox, and words a list."]
    default: bool | str
    recommended: bool | str | None
    seats: Annotated[Sequence[int], "The seat counts that allow a value other than the default."]


class Sides(TypedDict):
    seats: int
    sides: Annotated[Sequence[Sequence[int]], "The seats that win or lose together."]


class Game(TypedDict):
    slug: response_types.Slug
    title: str
    blurb: str
    rules: Annotated[int, "The version of the rules that a new table gets."]
    seats: Annotated[Sequence[int], "The seat counts that it can be played with."]
    sides: Annotated[list[Sides], "Who plays with whom, for each seat count."]
    score_unit: Annotated[str, "What `scores` counts."]
    bots: Annotated[Sequence[str], "The bots' levels, the weakest first."]
    can_be_rated: bool
    can_queue: Annotated[bool, "Whether moves can be queued ahead of a turn."]
    view_schema: Annotated[str, "The component of this schema that types its `view`."]
    options: list[GameOption]


class Terms(TypedDict):
    """What any table may ask for on this site. The first of each list is the default."""

    default_clock: response_types.Clock
    shortest_clock: Annotated[int, "The fewest seconds that any number in a clock may be."]
    longest_clock: int
    on_timeout: list[str]
    visibility: list[str]
    seating: list[str]


class Limits(TypedDict):
    unfinished_tables: int
    requests: Annotated[str, "For each account, such as `600/min`."]
    body_bytes: int
    vacation_days: Annotated[int, "In a year."]


class Catalogue(TypedDict):
    results: list[Game]
    next: Annotated[str | None, "Null: all the games fit on one page."]
    terms: Terms
    limits: Limits


class Games(Route):
    @Operation("list_games", Catalogue)
    def get(self, request: Request) -> Response:
        """List the games.

        Each comes with its seat counts, options and bots. `terms` and `limits` hold for all of them.
        """
        catalogue: Catalogue = {
            "results": [_game(game) for game in registry.games()],
            "next": None,
            "terms": {
                "default_clock": {"per_move": clock.DEFAULT_SECONDS},
                "shortest_clock": max(settings.KINGPOST_MIN_CLOCK, 1),
                "longest_clock": clock.LONGEST_SECONDS,
                "on_timeout": Table.OnTimeout.values,
                "visibility": Table.Visibility.values,
                "seating": Table.Seating.values,
            },
            "limits": {
                "unfinished_tables": settings.KINGPOST_MAX_TABLES,
                "requests": settings.KINGPOST_API_RATE,
                "body_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                "vacation_days": settings.KINGPOST_VACATION_DAYS,
            },
        }
        return Response(catalogue)


def _game(game: AnyGame) -> Game:
    return {
        "slug": game.slug,
        "title": game.title,
        "blurb": game.blurb,
        "rules": game.rules,
        "seats": game.seat_counts,
        "sides": [{"seats": count, "sides": game.sides(count)} for count in game.seat_counts],
        "score_unit": game.score_unit,
        "bots": bots.levels(game),
        "can_be_rated": game.skill,
        "can_queue": game.foresight is not None,
        "view_schema": titles.component(game, "View"),
        "options": [
            {
                "name": option.name,
                "title": option.title,
                "help": option.help,
                "values": option.values,
                "default": option.default,
                "recommended": option.recommended,
                "seats": option.seat_counts or game.seat_counts,
            }
            for option in game.options
        ],
    }
