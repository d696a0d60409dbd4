"""Leaderboards, and a person's ratings."""

from datetime import datetime
from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, response_types
from games.api.operations import Operation
from games.api.paging import Page
from games.api.views.base import Route
from games.models import ratings
from games.store import leaderboards, profiles


class Leader(TypedDict):
    place: Annotated[int, "From 1. Equal ratings share a place."]
    name: str
    username: Annotated[str | None, "Null for one of the site's bots."]
    points: int
    games: int


class RatingChange(TypedDict):
    at: datetime
    points: int
    gained: int


class Rating(TypedDict):
    game: response_types.Slug
    points: int
    games: int
    changes: Annotated[list[RatingChange], "The latest, oldest first."]


class Leaderboard(Route):
    @Operation("get_leaderboard", Page[Leader], path={"game": "four-kingdoms"})
    def get(self, request: Request, game: str) -> Response:
        """List a game's hundred best players.

        Only those whose rating has settled, and who have played lately.
        """
        ranked = leaderboards.leaderboard(leaderboards.rated_game(game))
        return paging.page(request, [leader(place, rating) for place, rating in ranked])


class Ratings(Route):
    @Operation("list_ratings", Page[Rating], path={"username": "opponent"})
    def get(self, request: Request, username: str) -> Response:
        """List a person's ratings."""
        return paging.page(request, list(map(_rating, leaderboards.careers(profiles.person(username)))))


def leader(place: int, rating: ratings.Rating) -> Leader:
    username = rating.name if rating.user else None
    return Leader(place=place, name=rating.name, username=username, points=rating.points, games=rating.games)


def _rating(career: leaderboards.Career) -> Rating:
    changes = [RatingChange(at=c.at, points=c.points, gained=c.gained) for c in career.changes]
    return Rating(
        game=career.game.slug, points=career.rating.points, games=career.rating.games, changes=changes
    )
