"""The page of a table whose game is not installed."""

from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.domain import missing_games
from games.models import Table
from games.perspective import Perspective


def applies(seen: Perspective) -> bool:
    return missing_games.is_missing(seen.table.game) and seen.table.status != Table.Status.CANCELLED


def page(request: HttpRequest, seen: Perspective) -> HttpResponse:
    table = seen.redacted_table
    context = {
        "table": table,
        "seats": zip_longest(table.all_seats, table.scores),
        "seated": seen.seat is not None,
        "result": seen.ending.text if seen.ending else "",
    }
    return render(request, "table/missing.html", context)
