"""The daily deals' parts of other pages: the home page, a finished table and a club."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import template

from games.domain import daily
from games.models import Table
from games.store import daily as days
from games.store import daily_report
from games.store.daily_report import Report

register = template.Library()


@register.inclusion_tag("daily/card.html", takes_context=True)
def daily_card(context: template.Context) -> dict[str, Any]:
    """The invitation to today's deals. It reads no standings, since the home page is loaded so often."""
    user, today = context["request"].user, days.today()
    yesterday = today - daily.DAY
    recent = days.tables_of(user.pk).filter(day__gte=yesterday).values("id", "day", "status", "round_results")
    mine = {table["day"]: table for table in recent.reverse()}
    begun = mine.get(yesterday)
    return {
        "request": context["request"],
        "user": user,
        "today": today,
        "yesterday": yesterday,
        "mine": mine.get(today),
        "unfinished": begun if begun and begun["status"] == Table.Status.PLAYING else None,
    }


@register.simple_tag(takes_context=True)
def daily_report_of(context: template.Context, day: date) -> Report:
    return daily_report.report(day, context["request"].user.pk)


@register.inclusion_tag("daily/among.html", takes_context=True)
def daily_standings(context: template.Context, among: Iterable[int]) -> dict[str, Any]:
    """These people's standings: today's if the viewer may see them, or else yesterday's, and the month's."""
    user, today, people = context["request"].user, days.today(), set(among)
    report = daily_report.report(today, user.pk, people)
    if not report.shown:
        report = daily_report.report(today - daily.DAY, user.pk, people)
    month = (today - daily.DAY).replace(day=1)
    table = days.month(month, people)[: daily_report.MOST_LISTED]
    return {"user": user, "report": report, "month": month, "table": table}
