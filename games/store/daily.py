"""Reading the daily deals: which days there are, and how everyone did in a day and in a month."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.domain import daily, matchpoints, round_results
from games.domain.refusals import NotFound
from games.models import Seat, Table
from games.models.shared_deals import SharedDeal

NUMBERS = range(1, daily.ROUNDS + 1)
# A closed day changes only by a suspension or a voided table, so a month can reuse its figures.
CLOSED_DAY_SECONDS = 600


@dataclass(frozen=True)
class Result:
    """One table's day. Each tuple has an item for each round, which is None if the round did not count."""

    table_id: str
    name: str
    # None for one of the site's bots, or a deleted account.
    user_id: int | None
    bot: str
    is_bot_account: bool
    gold: tuple[int | None, ...]
    shares: tuple[Fraction | None, ...] = ()
    share: Fraction = Fraction(0)
    place: int = 0

    @property
    def percent(self) -> float:
        return matchpoints.percent(self.share)

    @property
    def rounds_played(self) -> int:
        return sum(gold is not None for gold in self.gold)


@dataclass(frozen=True)
class MonthResult:
    place: int
    name: str
    user_id: int
    is_bot_account: bool
    days: int
    # The sum of the percentages of their best days.
    points: float
    average: float


def today() -> date:
    return daily.day_of(timezone.now())


def deal_of(day: date) -> SharedDeal:
    """The day's deal, which is unsaved until somebody plays it.

    Its seed follows from the site's secret key, so its hash can be shown before then.
    """
    if day > today():
        raise NotFound("That day has not begun. Each day's deals come at midnight UTC.")
    if deal := SharedDeal.objects.filter(day=day).first():
        return deal
    if (today() - day).days > daily.KEPT_UNPLAYED:
        raise NotFound("There were no daily deals on that day.")
    seed = salted_hmac("daily deals", day.isoformat(), algorithm="sha256").hexdigest()
    return SharedDeal(day=day, seed=seed, opens_at=daily.end_of(day), public=True)


def days_in(month: date) -> list[date]:
    """The days of the month that have deals, the latest first."""
    played = SharedDeal.objects.filter(day__gte=month, day__lt=daily.next_month(month))
    recent = (today() - back * daily.DAY for back in range(daily.KEPT_UNPLAYED + 1))
    days = {*played.values_list("day", flat=True), *recent}
    return sorted((day for day in days if day and day.replace(day=1) == month), reverse=True)


def first_day() -> date:
    earliest = SharedDeal.objects.exclude(day=None).order_by("day").values_list("day", flat=True).first()
    return min(earliest or today(), today() - daily.KEPT_UNPLAYED * daily.DAY)


def tables_of(user_id: int | None) -> QuerySet[Table]:
    """A person's daily tables, the oldest first.

    Someone who played a day as a guest too has two for it. The older one is theirs.
    """
    mine = Table.objects.filter(seats__user__in=[user_id], day__isnull=False)
    return mine.order_by("created_at", "pk")


def standings(day: date, among: Collection[int] | None = None) -> list[Result]:
    """Everyone who finished a round in time, best first. The caller decides whether they may be shown.

    With `among`, only those people are placed. They are still scored against the whole field.
    """
    seats = Seat.objects.filter(table__day=day, table__voided_at=None, number=0)
    seats = seats.exclude(user__is_active=False)
    columns = ("table", "user", "user__username", "user__owner", "bot", "table__round_results")
    field, midnight = [], daily.end_of(day)
    for table_id, user_id, name, owner, bot, stored in seats.order_by("pk").values_list(*columns):
        # A bot's play is the same whenever it is made, so it is never late.
        gold = tuple(round_results.margin(stored, number, None if bot else midnight) for number in NUMBERS)
        name = f"{bot.capitalize()} bot" if bot else name or "Former player"
        field.append(Result(table_id, name, user_id, bot, owner is not None, gold))
    scored = _scored([result for result in field if result.rounds_played])
    return scored if among is None else _placed(result for result in scored if result.user_id in among)


def as_if_in_time(table: Table, field: Iterable[Result]) -> Result:
    """How the table would have done in this field, had all its finished rounds counted."""
    seat = table.all_seats[0]
    gold = tuple(round_results.margin(table.round_results, number) for number in NUMBERS)
    late = Result(table.id, seat.name, seat.user_id, seat.bot, False, gold)
    scored = _scored([late, *(result for result in field if result.table_id != table.id)])
    return next(result for result in scored if result.table_id == table.id)


def _scored(field: list[Result]) -> list[Result]:
    rounds = [
        {result.table_id: gold for result in field if (gold := result.gold[number - 1]) is not None}
        for number in NUMBERS
    ]
    shares, overall = list(map(matchpoints.shares, rounds)), matchpoints.overall(rounds)
    return _placed(
        replace(
            result,
            shares=tuple(one.get(result.table_id) for one in shares),
            share=overall.get(result.table_id, Fraction(0)),
        )
        for result in field
    )


def _placed(results: Iterable[Result]) -> list[Result]:
    by_table = {result.table_id: result for result in results}
    places = matchpoints.places({table_id: result.share for table_id, result in by_table.items()})
    return [replace(by_table[table_id], place=place) for table_id, place in places.items()]


def spread(field: Iterable[Result], number: int) -> dict[int, int]:
    """How many tables made each result in a round, the worst result first."""
    counts = Counter(gold for result in field if (gold := result.gold[number - 1]) is not None)
    return dict(sorted(counts.items()))


def shares_of_people(day: date) -> dict[int, Fraction]:
    """Each person's share of a closed day."""
    found: dict[int, Fraction] | None = cache.get_or_set(
        f"daily:shares:{day}",
        lambda: {result.user_id: result.share for result in standings(day) if result.user_id},
        CLOSED_DAY_SECONDS,
    )
    return found or {}


def month(first: date, among: Collection[int] | None = None) -> list[MonthResult]:
    """The table of the month, from its closed days."""
    days: dict[int, list[Fraction]] = defaultdict(list)
    for day in days_in(first):
        for user_id, share in (shares_of_people(day) if day < today() else {}).items():
            if among is None or user_id in among:
                days[user_id].append(share)
    people = User.objects.filter(is_active=True).only("username", "owner").in_bulk(days)
    points = {pk: sum(sorted(days[pk])[-daily.BEST_DAYS :], Fraction(0)) for pk in sorted(people)}
    return [
        MonthResult(
            place=place,
            name=people[pk].username,
            user_id=pk,
            is_bot_account=people[pk].owner_id is not None,
            days=len(days[pk]),
            points=matchpoints.percent(points[pk]),
            average=matchpoints.percent(sum(days[pk], Fraction(0)) / len(days[pk])),
        )
        for pk, place in matchpoints.places(points).items()
    ]
