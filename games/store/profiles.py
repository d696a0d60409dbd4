"""What anyone may know of a person: their results, and those of their tables that the viewer may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.domain import missing_games
from games.domain.refusals import NotFound
from games.models import Seat, Table
from games.wording.endings import CALLED_OFF, Result, result
from rules_engine import registry
from rules_engine.protocol import AnyGame

RECENT = 10


@dataclass(frozen=True)
class Tally:
    game: AnyGame
    played: int
    won: int
    shared: int
    lost: int


def person(name: str) -> User:
    if found := User.objects.named(name):
        return found
    raise NotFound("Nobody here has that name.")


def tallies(user: User) -> list[Tally]:
    """Every finished table counts, private or not: a total names no table and no opponent."""
    played = user.seats.filter(table__status=Table.Status.FINISHED, table__voided_at=None).exclude(
        table__ending=CALLED_OFF
    )
    endings = played.values_list(
        "table__slug", "table__rules", "table__players", "table__winners", "number", "left"
    )
    counts: dict[str, Counter[Result]] = defaultdict(Counter)
    for slug, rules, players, winners, number, left, times in endings.annotate(Count("pk")).order_by():
        counts[slug][result(missing_games.game_of(slug, rules), players, winners, number, left)] += times
    return [
        Tally(game, count.total(), count[Result.WON], count[Result.SHARED], count[Result.LOST])
        for game in registry.games()
        if (count := counts[game.slug])
    ]


def tables_of(user: User, viewer_id: int | None) -> QuerySet[Table]:
    """The person's tables that are public, or where the viewer has a seat too."""
    visible = Q(visibility=Table.Visibility.PUBLIC)
    if viewer_id is not None:
        visible |= Q(Exists(Seat.objects.filter(table=OuterRef("pk"), user=viewer_id)))
    return Table.objects.filter(visible, seats__user=user)


def recent_table_ids(user: User, viewer_id: int | None) -> list[str]:
    finished = tables_of(user, viewer_id).filter(status=Table.Status.FINISHED)
    return list(finished.order_by("-finished_at", "id").values_list("id", flat=True)[:RECENT])
