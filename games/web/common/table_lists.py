"""Rows and pages for lists of tables. They read only denormalised columns, never a game's position."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Seat, Table
from games.models.redacted import AnySeat, AnyTable, redact
from games.store import lookup
from games.web.common import catalogue, terms
from games.wording import endings, turns
from games.wording.nicknames import with_nicknames
from rules_engine.phrases import counted, listing

PAGE_SIZE = 20
MINUTE = timedelta(minutes=1)
RESULTS = endings.LABELS


@dataclass(frozen=True)
class Row:
    table: AnyTable
    # The seat of the person whose list this is.
    seat: AnySeat | None

    @property
    def art(self) -> str:
        return catalogue.art(self.table.slug)

    @property
    def company(self) -> str:
        """Who else is seated."""
        others = [
            s.name for s in self.table.all_seats if s is not self.seat and s.status == Seat.Status.TAKEN
        ]
        return f"with {listing(others)}" if others else ""

    @property
    def terms(self) -> str:
        return terms.summary(self.table)

    @property
    def scores(self) -> str:
        return self._scores("you")

    @property
    def scores_by_name(self) -> str:
        """For a list of somebody else's tables."""
        return self._scores(self.seat.name if self.seat else "")

    def _scores(self, who: str) -> str:
        """One score for each side, starting with this seat's side."""
        table, mine = self.table, self.seat and self.seat.number
        sides = sorted(table.game.sides(table.players), key=lambda side: mine not in side)
        figures = [str(table.scores[side[0]]) for side in sides]
        rivals = "rival" if table.players == 2 else "rivals"
        mine_first = f"{who} {figures[0]}, {rivals} {listing(figures[1:])}"
        unit = table.game.score_unit
        return f"{unit[:1].upper()}{unit[1:]}: {mine_first if self.seat else listing(figures)}"

    @property
    def awaited(self) -> str:
        return listing(seat.name for seat in self.table.all_seats if seat.awaited)

    @property
    def status(self) -> str:
        return turns.status(self.table, self.seat, self.seat is not None and self.seat.awaits_person)

    @property
    def vacancies(self) -> str:
        """What keeps the table from starting."""
        invited = [seat.name for seat in self.table.all_seats if seat.status == Seat.Status.INVITED]
        vacant = sum(seat.status == Seat.Status.OPEN for seat in self.table.all_seats)
        parts = (
            vacant and counted(vacant, "open seat"),
            invited and f"{listing(invited)} invited",
            self.table.held and ("start held" if vacant or invited else "The start is held"),
        )
        return ", ".join(part for part in parts if part)

    @property
    def time_left(self) -> str:
        if self.seat is None or self.seat.deadline is None:
            return ""
        left = self.seat.deadline - timezone.now()
        if left < MINUTE:
            return "Under a minute left" if left > timedelta() else "Time is up"
        return f"{terms.span(left - left % MINUTE)} left"

    @property
    def urgent(self) -> bool:
        """Whether the viewer has been warned about the clock."""
        return self.seat is not None and self.seat.warnings_given > 0

    @property
    def result(self) -> str:
        return endings.Ending(self.table, self.seat).label

    @property
    def won(self) -> bool:
        return self.seat is not None and endings.Ending(self.table, self.seat).won


def rows(table_ids: list[str], user_id: int | None) -> list[Row]:
    tables = map(with_nicknames, lookup.tables(table_ids))
    return [Row(table, table.seat_of(user_id)) for table in map(redact, tables)]


def paged(tables: QuerySet[Table], number: str | None, user_id: int | None) -> "Page[Any]":
    """One page of rows. An invalid page number gives the nearest page."""
    page: Page[Any] = Paginator(tables.values_list("id", flat=True), PAGE_SIZE).get_page(number)
    page.object_list = rows(list(page.object_list), user_id)
    return page
