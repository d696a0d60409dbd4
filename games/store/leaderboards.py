"""Reading ratings: a game's leaderboard, and a person's ratings over time."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from accounts.models import User
from games.domain.refusals import NotFound
from games.models.ratings import Rating, RatingChange
from rules_engine import registry
from rules_engine.protocol import AnyGame

LEADERS = 100
# A leaderboard lists those with this many rated games, the last of them within this time.
SETTLED_AFTER = 5
ACTIVE_FOR = timedelta(days=90)
RECENT_CHANGES = 100


@dataclass(frozen=True)
class Career:
    game: AnyGame
    rating: Rating
    # The most recent changes, oldest first.
    changes: list[RatingChange]


def rated_games() -> list[AnyGame]:
    return [game for game in registry.games() if game.skill and game.rated_as == game.slug]


def rated_game(slug: str) -> AnyGame:
    for game in rated_games():
        if game.slug == slug:
            return game
    raise NotFound("There is no such rated game.")


def leaders(game: AnyGame, among: QuerySet[User] | None = None) -> list[Rating]:
    """`among` is a club's members. There, one rated game is enough, however long ago."""
    recent = RatingChange.objects.filter(rating=OuterRef("pk"), at__gt=timezone.now() - ACTIVE_FOR)
    ratings = Rating.objects.filter(Exists(recent), slug=game.slug, games__gte=SETTLED_AFTER)
    if among is not None:
        ratings = Rating.objects.filter(slug=game.slug, games__gt=0, user__in=among)
    listed = ratings.exclude(user__is_active=False).select_related("user")
    return list(listed.order_by("-points", "pk")[:LEADERS])


def leaderboard(game: AnyGame, among: QuerySet[User] | None = None) -> list[tuple[int, Rating]]:
    """The leaders with their places. Equal ratings share one: 1, 2, 2, 4."""
    ratings = leaders(game, among)
    points = [rating.points for rating in ratings]
    return [(points.index(rating.points) + 1, rating) for rating in ratings]


def careers(user: User) -> list[Career]:
    age = Window(RowNumber(), partition_by=F("rating"), order_by="-pk")
    latest = RatingChange.objects.filter(rating__user=user).annotate(age=age).filter(age__lte=RECENT_CHANGES)
    changes: dict[str, list[RatingChange]] = defaultdict(list)
    for change in latest.select_related("rating").order_by("pk"):
        changes[change.rating.slug].append(change)
    return [Career(game, own[0].rating, own) for game in rated_games() if (own := changes[game.slug])]
