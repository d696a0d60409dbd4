"""A day's page, the month with its archive, and somebody's play beside mine."""

from dataclasses import dataclass
from datetime import date

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.models import User
from games.domain import daily, matchpoints
from games.domain.refusals import NotFound, Refusal
from games.models import Table
from games.perspective import Perspective
from games.services.opening import daily as opening
from games.store import daily as days
from games.store import daily_report, lookup
from games.store.daily_report import Report
from games.web.daily import comparison
from games.wording.nicknames import with_nicknames

# With no Crusade, a round is won or lost by 1 or 2 gold.
MARGINS = (-2, -1, 1, 2)
NO_SUCH_ROUND = "There is no such round. They run from {least} to {most}."
NO_SUCH_STEP = "There is no such step. They run from {least} to {most}."


@dataclass(frozen=True)
class RoundLine:
    number: int
    # For each of the margins: how many tables made it, and whether mine did.
    cells: list[tuple[int, bool]]
    percent: float | None


@dataclass(frozen=True)
class DayLine:
    day: date
    begun: bool
    finished: bool
    percent: float | None


def _asked_day(text: str) -> date:
    return daily.parse_day(text) if text else days.today()


@require_safe
@never_cache
def day(request: HttpRequest, day: str = "") -> HttpResponse:
    report = daily_report.report(_asked_day(day), request.user.pk)
    context = {
        "report": report,
        "yesterday": days.today() - daily.DAY,
        "margins": MARGINS,
        "rounds": _rounds(report),
        "bots_are_playing": any(one.bot and one.rounds_played < daily.ROUNDS for one in report.field),
    }
    return render(request, "daily/day.html", context)


def _rounds(report: Report) -> list[RoundLine]:
    mine, lines = report.late or report.mine, []
    for number in days.NUMBERS:
        spread = days.spread(report.field, number)
        gold, share = (mine.gold[number - 1], mine.shares[number - 1]) if mine else (None, None)
        cells = [(spread.get(margin, 0), margin == gold) for margin in MARGINS]
        lines.append(RoundLine(number, cells, None if share is None else matchpoints.percent(share)))
    return lines


@require_POST
def play(request: HttpRequest, day: str = "") -> HttpResponse:
    """With no `day` it opens today's deals, even from a tab that was left open overnight."""
    asked = _asked_day(day)
    # Before a guest is made, so that a wrong day makes none.
    days.deal_of(asked)
    page = reverse("daily-day", args=[asked])
    if asked == days.today() and not request.user.is_authenticated:
        return redirect_to_login(page)
    try:
        user = request.user if isinstance(request.user, User) else guests.admit(request)
        return redirect(opening.table_for(user, asked)[0])
    except guests.NoGuests as reason:
        messages.warning(request, str(reason))
        return redirect_to_login(page)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect(page)


@require_safe
@never_cache
def month(request: HttpRequest, month: str = "") -> HttpResponse:
    today = days.today()
    first = daily.parse_month(month) if month else today.replace(day=1)
    earliest = days.first_day().replace(day=1)
    if not earliest <= first <= today:
        raise NotFound("There were no daily deals in that month.")
    table = days.month(first)
    context = {
        "month": first,
        "today": today,
        "earlier": first > earliest and first - daily.DAY,
        "later": daily.next_month(first) <= today and daily.next_month(first),
        "table": [
            one for one in table if one.place <= daily_report.MOST_LISTED or one.user_id == request.user.pk
        ],
        "days": _days(first, request.user.pk),
        "best_days": daily.BEST_DAYS,
    }
    return render(request, "daily/month.html", context)


def _days(month: date, user_id: int | None) -> list[DayLine]:
    listed, today = days.days_in(month), days.today()
    status = dict(days.tables_of(user_id).filter(day__in=listed).reverse().values_list("day", "status"))
    lines = []
    for day in listed:
        share = days.shares_of_people(day).get(user_id or 0) if day in status and day < today else None
        percent = None if share is None else matchpoints.percent(share)
        lines.append(DayLine(day, day in status, status.get(day) == Table.Status.FINISHED, percent))
    return lines


@require_safe
@never_cache
def compare(request: HttpRequest, day: str, table_id: str) -> HttpResponse:
    """Shows a table's play beside mine. If I did not play, or the table is mine, the `hard` bot's is used."""
    asked = daily.parse_day(day)
    theirs = lookup.visible_table(table_id, request.user.pk)
    if theirs.day != asked:
        raise NotFound("That table did not play this day's deals.")
    mine = days.tables_of(request.user.pk).filter(day=asked).values_list("pk", flat=True).first()
    if mine in (None, theirs.id):
        mine = Table.objects.get(day=asked, seats__number=0, seats__bot=daily.BOT_LEVEL).id
    tables = [theirs] if mine == theirs.id else [lookup.table(mine), theirs]
    number = _asked_number(request, "round", 1, daily.ROUNDS, NO_SUCH_ROUND)
    step = _asked_number(request, "step", 0, comparison.LAST_STEP, NO_SUCH_STEP)
    context = {
        "day": asked,
        "numbers": days.NUMBERS,
        "shown": comparison.of(
            [Perspective(with_nicknames(table), request.user.pk) for table in tables], number, step
        ),
    }
    return render(request, "daily/compare.html", context)


def _asked_number(request: HttpRequest, name: str, least: int, most: int, refusal: str) -> int:
    asked = request.GET.get(name, str(least))
    if asked not in map(str, range(least, most + 1)):
        raise NotFound(refusal.format(least=least, most=most))
    return int(asked)
