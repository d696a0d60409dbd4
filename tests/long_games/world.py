"""A seeded club that plays for weeks of moved time, through the real services, sweep and mail."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from games.domain.clock import Clock
from games.domain.refusals import Invalid
from games.perspective import Perspective
from games.services.playing import play, vacations
from games.store import lookup
from rules_engine import registry
from tests.cast import make_user, start_table

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# The 60 days cross the spring change of the clocks in both America and Europe.
START = datetime(2030, 3, 1, tzinfo=UTC)
END = START + 60 * DAY
SITE_DOWN = (START + 5 * DAY, START + 5 * DAY + 12 * HOUR)
SMTP_DOWN = (START + 11 * DAY, START + 13 * DAY)

ZONES = ["Europe/London", "America/New_York", "Asia/Kolkata", "Australia/Sydney"]
# The hours between one visit and the next.
HABITS = {"prompt": (4, 14), "slow": (30, 90), "holidaying": (10, 30), "absent": (2000, 2000)}
CLOCKS = [
    Clock(86400),
    Clock(3 * 86400),
    Clock(2 * 86400, weekend_zone="Europe/London"),
    Clock(86400, vacation=False),
    Clock(bank=3 * 86400, increment=43200, cap=5 * 86400),
]


@dataclass
class Member:
    user: User
    habit: str
    next_visit: datetime = START


@dataclass
class Club:
    rng: Random = field(default_factory=lambda: Random(4))
    members: list[Member] = field(default_factory=list)
    openings: list[datetime] = field(default_factory=list)
    table_ids: list[str] = field(default_factory=list)

    def found(self, tables):
        habits = ["prompt", "slow", "holidaying", "prompt", "absent", "slow"]
        self.members = [self._member(n, habits[n % 6]) for n in range(max(6, tables // 2))]
        # Half start on the first day, and the others over the next six weeks.
        self.openings = sorted(START + n % 2 * self.rng.randint(1, 42) * DAY for n in range(tables))

    def _open_table(self):
        number = len(self.table_ids)
        game = registry.games()[number % len(registry.games())]
        people = [member.user for member in self.rng.sample(self.members, 2)]
        holders = [*people, "easy", "easy"][: self.rng.choice(game.seat_counts)]
        terms = {"clock": self.rng.choice(CLOCKS), "on_timeout": self.rng.choice(["bot", "bot", "forfeit"])}
        self.table_ids.append(start_table(game.slug, *holders, seed=number, **terms).id)

    def _member(self, number, habit):
        user = make_user(f"{habit}-{number}", verified=number % 11 != 10)
        user.time_zone = ZONES[number % 4]
        user.mail_mode = ["at_once", "at_once", "digest", "at_once", "warnings"][number % 5]
        if number % 3 == 1:
            user.quiet_from, user.quiet_until = 22, 7
        user.save()
        return Member(user, habit)

    def live_an_hour(self):
        now = timezone.now()
        while self.openings and self.openings[0] <= now:
            del self.openings[0]
            self._open_table()
        for member in self.members:
            if member.next_visit <= now:
                member.next_visit = now + self.rng.randint(*HABITS[member.habit]) * HOUR
                self._visit(member)

    def _visit(self, member):
        user = member.user
        for table_id in user.seats.filter(stand_in="holding", table__status="playing").values_list(
            "table", flat=True
        ):
            play.take_seat_back(table_id, user)
        awaiting = lookup.seats_awaiting(user.pk).values_list("table", flat=True)
        for table in lookup.tables(sorted(awaiting, key=self.table_ids.index)):
            seen = Perspective(table, user.pk)
            turn = seen.seat.turn
            while seen.my_turn and seen.seat.turn == turn:
                move = self.rng.choice(seen.choices).move
                seen = Perspective(play.make_move(table.id, user, move, seen.prompt), user.pk)
        if member.habit == "holidaying" and self.rng.random() < 0.1:
            try:
                vacations.set_vacation(user, 9)
            except Invalid:
                return
            member.next_visit = timezone.now() + 9 * DAY
