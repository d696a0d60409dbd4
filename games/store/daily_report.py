"""A day of the daily deals as one person may see it. Pages and the API both show this."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from games.domain import daily
from games.models import Table
from games.store import daily as days
from games.store.daily import Result
from rules_engine import chance

MOST_LISTED = 100


@dataclass(frozen=True)
class Report:
    day: date
    closed: bool
    closes_at: datetime
    seed_hash: str
    seed: str | None
    # How many people have a table.
    players: int
    table_id: str | None
    finished: bool
    rounds_played: int
    # The field's results would tell a player which rounds to crown in, so they are withheld until the player
    # has finished or the day has closed.
    shown: bool
    field: list[Result]
    # My result as it counts, and as it would be if rounds that I finished after midnight counted too.
    mine: Result | None
    late: Result | None

    @property
    def url(self) -> str:
        return f"{settings.KINGPOST_SITE_URL}/daily/{self.day}/"

    @property
    def listed(self) -> list[Result]:
        """The best of the field, and me."""
        return [one for index, one in enumerate(self.field) if index < MOST_LISTED or one is self.mine]

    @property
    def text_to_share(self) -> str | None:
        """It says how I did against the field, and nothing of cards or gold."""
        result = self.late or self.mine
        if result is None or not self.finished:
            return None
        standing = "played late" if self.late else f"{ordinal(result.place)} of {len(self.field)}"
        return (
            f"Kingpost daily deals, {self.day.day} {self.day:%B %Y}\n"
            f"{daily.bars(result.shares)} {result.percent:g}%, {standing}\n{self.url}"
        )


def report(day: date, user_id: int | None, among: Collection[int] | None = None) -> Report:
    deal = days.deal_of(day)
    closed = deal.is_open(timezone.now())
    table = days.tables_of(user_id).filter(day=day).defer("snapshot").first() if user_id else None
    finished = table is not None and table.status == Table.Status.FINISHED
    shown = closed or finished
    field = days.standings(day, among) if shown else []
    mine = next((result for result in field if table and result.table_id == table.id), None)
    played = len(table.round_results) if table else 0
    counts = table is not None and table.voided_at is None
    is_late = shown and counts and among is None and played > (mine.rounds_played if mine else 0)
    return Report(
        day=day,
        closed=closed,
        closes_at=daily.end_of(day),
        seed_hash=chance.seed_hash(bytes.fromhex(deal.seed)),
        seed=deal.seed if closed else None,
        players=Table.objects.filter(day=day, seats__number=0, seats__bot="").count(),
        table_id=table.id if table else None,
        finished=finished,
        rounds_played=played,
        shown=shown,
        field=field,
        mine=mine,
        late=days.as_if_in_time(table, field) if table and is_late else None,
    )
