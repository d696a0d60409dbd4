"""Reading ratings: a game's leaderboard, and a person's ratings over time."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from games.models.ratings import Rating, RatingChange
from games.refusals import NotFound
from rules_engine import registry
from rules_engine.protocol import AnyGame

LEADERS = 100
RECENT_CHANGES = 100


@dataclass(frozen=True)
class Career:
    game: AnyGame
    rating: Rating
    # The latest, oldest first.
    changes: list[RatingChange]


def rated_games() -> list[AnyGame]:
    return [game for game in registry.games() if game.skill]


def rated_game(slug: str) -> AnyGame:
    for game in rated_games():
        if game.slug == slug:
            return game
    raise NotFound("There is no such rated game.")


def leaders(game: AnyGame) -> list[Rating]:
    ratings = Rating.objects.filter(slug=game.slug).exclude(user__is_active=False).select_related("user")
    return list(ratings.order_by("-points", "pk")[:LEADERS])


def careers(user: User) -> list[Career]:
    age = Window(RowNumber(), partition_by=F("rating"), order_by="-pk")
    latest = RatingChange.objects.filter(rating__user=user).annotate(age=age).filter(age__lte=RECENT_CHANGES)
    changes: dict[str, list[RatingChange]] = defaultdict(list)
    for change in latest.select_related("rating").order_by("pk"):
        changes[change.rating.slug].append(change)
    return [Career(game, own[0].rating, own) for game in rated_games() if (own := changes[game.slug])]
