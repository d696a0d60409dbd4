"""What pages, the API and the CSV say of a tournament. It holds nothing of any table's position."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Count, Min
from django.utils import timezone

from games.domain.tournaments import forecast
from games.domain.tournaments.standings import Standing
from games.models import Seat
from games.models.rulings import Ruling
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.store.tournaments import Field
from games.wording import tournaments as words
from rules_engine import phrases

MOST_HOLD_UPS = 10


@dataclass(frozen=True)
class Row:
    standing: Standing
    players: list[Player]
    withdrawn: bool
    # Whether someone else has the same points, so that the tie-breaks matter.
    is_level: bool

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def name(self) -> str:
        return " & ".join(self.names)

    @property
    def is_winner(self) -> bool:
        return any(player.place == 1 for player in self.players)


@dataclass(frozen=True)
class ShownFixture:
    """A fixture as anyone may see it. Templates never get the row, which leads to its table."""

    number: int
    round: int
    is_replay: bool
    table_id: str | None
    home: list[str]
    away: list[str]
    outcome: str
    share: float | None

    @property
    def home_name(self) -> str:
        return " & ".join(self.home)

    @property
    def away_name(self) -> str:
        return " & ".join(self.away)

    @property
    def shares(self) -> str:
        """In duplicate, each side's percentage."""
        share = self.share or 0
        return f"{share:.0f}% to {100 - round(share)}%"


@dataclass(frozen=True)
class HoldUp:
    name: str
    tables: int
    since: datetime
    deadline: datetime | None
    away_until: datetime | None


@dataclass(frozen=True)
class Logged:
    at: datetime
    kind: str
    text: str
    by: str | None
    reason: str
    fixture: int | None


class Overview(Field):
    @cached_property
    def _entrants(self) -> list[list[Player]]:
        return self.entrants

    @cached_property
    def rows(self) -> list[Row]:
        standings, withdrawn = self.standings(), self.withdrawn
        points = [standing.points for standing in standings]
        return [
            Row(one, self._entrants[one.entrant], one.entrant in withdrawn, points.count(one.points) > 1)
            for one in standings
        ]

    @property
    def awaiting_partner(self) -> list[Player]:
        """Those who have entered, and will not play unless the partner whom they named does too."""
        if self.tournament.status != Tournament.Status.OPEN:
            return []
        placed = {player.pk for people in self._entrants for player in people}
        return [player for player in self.entries.values() if player.pk not in placed]

    @property
    def substitutes_asked(self) -> list[tuple[str, str]]:
        """Who has yet to answer, and whose place they would take."""
        names = {player.pk: player.name for player in self.players}
        asked = (player for player in self.players if player.status == Player.Status.ASKED)
        return [(player.name, names[player.replaces_id]) for player in asked if player.replaces_id]

    @property
    def closed_tables(self) -> set[str | None]:
        """Those of duplicate rounds that are still being played, which only their own players can open."""
        in_play = {f.deal_id for f in self.fixtures if f.deal_id and f.status != Fixture.Status.DONE}
        return {fixture.table_id for fixture in self.fixtures if fixture.deal_id in in_play}

    @property
    def round(self) -> int | None:
        """The earliest that is not over."""
        return min((f.round for f in self.fixtures if f.status != Fixture.Status.DONE), default=None)

    def shown(self, fixture: Fixture) -> ShownFixture:
        home, away = (
            [p.name for n in side for p in self._entrants[n]] for side in (fixture.home, fixture.away)
        )
        outcome = words.outcome(fixture, " & ".join(home), " & ".join(away))
        return ShownFixture(
            fixture.number,
            fixture.round,
            bool(fixture.leg),
            fixture.table_id,
            home,
            away,
            outcome,
            fixture.share,
        )

    def fixtures_of(self, user_id: int | None) -> list[Fixture]:
        player = self.player_of(user_id)
        if player is None or player.status == Player.Status.REPLACED:
            return []
        return [fixture for fixture in self.fixtures if player.entrant in fixture.entrants]

    def hold_ups(self) -> list[HoldUp]:
        """Those who have kept a table waiting for over a quarter of a turn's time, the longest first."""
        tournament, now = self.tournament, timezone.now()
        slow = Seat.objects.filter(
            table__fixture__tournament=tournament,
            table__fixture__watched=True,
            deadline__isnull=False,
            turn_started_at__lt=now - tournament.table_clock.first_allowance / 4,
        )
        people = slow.values_list("user__username", "user__away_until").annotate(
            tables=Count("pk"), since=Min("turn_started_at"), soonest=Min("deadline")
        )
        return [
            HoldUp(name or "Former player", tables, since, deadline, away if away and away > now else None)
            for name, away, tables, since, deadline in people.order_by("since", "user__username")[
                :MOST_HOLD_UPS
            ]
        ]

    def likely_end(self) -> datetime | None:
        """To the start of an hour, so that it does not differ at every look."""
        tournament, now = self.tournament, timezone.now().replace(minute=0, second=0, microsecond=0)
        if tournament.status != Tournament.Status.PLAYING:
            return None
        tables = tournament.fixtures.filter(table__isnull=False, how__in=["", Fixture.How.PLAYED])
        times = list(tables.values_list("table__started_at", "table__finished_at"))
        ages = [max(now - began, timedelta()) for began, ended in times if began and not ended]
        lengths = [ended - began for began, ended in times if began and ended]
        length = forecast.game_length(tournament.table_clock.first_allowance, lengths, ages)
        if tournament.format == Tournament.Format.ROUND_ROBIN:
            unfinished = [f.meeting for f in self.having(Fixture.Status.WAITING, Fixture.Status.PLAYING)]
            left = forecast.round_robin(length, ages, unfinished, tournament.at_once)
        else:
            paired = self.fixtures[-1].round if self.fixtures else 1
            left = forecast.by_rounds(length, ages, (tournament.rounds or 1) - paired + 1)
        return now + left

    def log(self) -> list[Logged]:
        """The tournament's own lines and the rulings at its tables, the newest first."""
        own = list(self.tournament.log.select_related("by").order_by("pk"))
        rulings = Ruling.objects.filter(table__fixture__tournament=self.tournament).order_by("pk")
        # An award voids its table, and one line says both.
        said = {(line.fixture_id, line.reason) for line in own}
        by_table = {fixture.table_id: fixture for fixture in self.fixtures}
        lines = [self._logged(line) for line in own]
        for ruling in rulings.select_related("by", "incoming", "outgoing"):
            fixture = by_table.get(ruling.table_id)
            if fixture and not (ruling.kind == Ruling.Kind.VOID and (fixture.pk, ruling.reason) in said):
                lines.append(self._ruled(ruling, fixture))
        return sorted(lines, key=lambda line: line.at)[::-1]

    def _logged(self, line: LogLine) -> Logged:
        names = {player.pk: player.name for player in self.players}
        player = next((player for player in self.players if player.pk == line.player_id), None)
        fixture = (
            next((f for f in self.fixtures if f.pk == line.fixture_id), None) if line.fixture_id else None
        )
        who = {"player": player.name, "other": names.get(player.replaces_id or 0)} if player else {}
        return self._line(line, fixture, **{"player": "An entrant", "round": line.round} | who)

    def _ruled(self, ruling: Ruling, fixture: Fixture) -> Logged:
        return self._line(
            ruling,
            fixture,
            span=phrases.span(ruling.seconds),
            player=ruling.incoming.username if ruling.incoming else "a stand-in",
            other=ruling.outgoing.username if ruling.outgoing else "a former player",
        )

    def _line(self, line: LogLine | Ruling, fixture: Fixture | None, **parts: object) -> Logged:
        if fixture:
            game = self.shown(fixture)
            parts |= {"home": game.home_name, "away": game.away_name}
        text, by = words.LOG[line.kind].format(**parts), line.by.username if line.by else None
        return Logged(line.created_at, line.kind, text, by, line.reason, fixture.number if fixture else None)
