"""A simulated club that plays a Four Kingdoms season, a Swiss and a ladder at once, while life intervenes."""

from dataclasses import dataclass, field
from random import Random

from django.utils import timezone

from games.models import Table
from games.models.tournaments import Fixture
from games.perspective import Perspective
from games.services.competitions import clubs, ladders, members
from games.services.competitions.tournaments import entries, starting, substitutes
from games.services.people import deletion
from games.services.playing import play, vacations
from games.store import lookup
from tests.cast import make_user
from tests.games.services.tournaments import season

SHORT_GAME = "suit-game"
# A table makes at most this many moves in one sitting, and there are two sittings a day.
MOVES_A_SITTING = 40
LADDER_DAYS = 12


@dataclass
class Diary:
    """What someone who watched the club would have noted. It holds no result."""

    # For each table, who sat in each seat when it was first seen. None is a bot.
    seated: dict[str, list[str | None]] = field(default_factory=dict)
    # For each tournament's fixture that never had a table, the entrants who had withdrawn by then.
    withdrawn: dict[tuple[str, int], set[int]] = field(default_factory=dict)
    # Each challenge's table, challenger and defender.
    challenges: list[tuple[str, str, str]] = field(default_factory=list)
    ladder: list[str] = field(default_factory=list)
    deleted_at: dict = field(default_factory=dict)


class Club:
    def __init__(self, size, seed, wait, tick):
        self.rng, self.wait, self.tick, self.diary, self.day = Random(seed), wait, tick, Diary(), 0
        self.organiser, self.spare, self.people = (
            make_user("organiser"),
            make_user("spare"),
            [make_user(f"member{number:02}") for number in range(size)],
        )
        self.club = clubs.create(self.organiser, "Tuesday Club")
        for user in (*self.people, self.spare):
            members.join(self.club.id, user, self.club.invite)
        self.ghost, self.absentee, self.traveller, self.replaced, self.deleted = self.rng.sample(
            self.people, 5
        )
        self.season = season.made(self.organiser, club=self.club.id, name="Season", **season.MATCH)
        for pair in zip(self.people[::2], self.people[1::2], strict=True):
            for user, partner in (pair, pair[::-1]):
                entries.enter(self.season.pk, user, partner.username)
        self.swiss = season.made(
            self.organiser, self.people, club=self.club.id, game=SHORT_GAME, format="swiss"
        )
        for user in self.people:
            ladders.join(self.club.id, SHORT_GAME, user)
            self.diary.ladder.append(user.username)
        for tournament in (self.season, self.swiss):
            starting.start(tournament.pk, self.organiser)

    def run(self, most_days):
        while self.day < LADDER_DAYS or self.running():
            assert self.day < most_days, "Something has stalled."
            self.watch()
            self.live()
            self.challenge()
            for _ in range(2):
                for table in lookup.tables(self.running()):
                    self.sit(table)
                self.wait(hours=12)
                self.watch()
            self.day += 1

    def running(self):
        tables = Table.objects.filter(hosting__club=self.club, status="playing")
        return list(tables.order_by("created_at", "pk").values_list("pk", flat=True))

    def live(self):
        if self.day == 1:
            vacations.set_vacation(self.traveller, 6)
        if self.day == 2:
            names = (self.replaced.username, self.spare.username)
            substitutes.ask(self.season.pk, self.organiser, *names, "Moved abroad")
            substitutes.accept(self.season.pk, self.spare)
        if self.day == 5:
            self.tick()
            self.diary.deleted_at[self.deleted.username] = timezone.now()
            self.people.remove(self.deleted)
            deletion.delete_account(self.deleted)

    def is_present(self, user):
        away = {self.ghost: True, self.absentee: 1 <= self.day < 9, self.traveller: 1 <= self.day < 7}
        return not away.get(user)

    def challenge(self):
        game = ladders.game_of(SHORT_GAME)
        for user in self.people:
            keen = self.day < LADDER_DAYS and self.is_present(user) and self.rng.random() < 0.25
            places = ladders.places(self.club, game, user) if keen else []
            if offered := [place.user.username for place in places if not place.refusal]:
                name = self.rng.choice(offered)
                table = ladders.challenge(self.club.id, SHORT_GAME, user, name)
                self.diary.challenges.append((table.id, user.username, name))
        self.watch()

    def sit(self, table):
        """Whoever is present moves at random, until the table awaits somebody who is not."""
        self.tick()
        for _ in range(MOVES_A_SITTING * table.players // 2):
            seat = next((s for s in table.all_seats if s.awaits_person and self.is_present(s.user)), None)
            if seat is None:
                return
            seen = Perspective(table, seat.user_id)
            table = play.make_move(table.id, seat.user, self.rng.choice(seen.choices).move, seen.prompt)

    def watch(self):
        new = Table.objects.filter(hosting__club=self.club).exclude(pk__in=self.diary.seated)
        for table in lookup.tables(list(new.values_list("pk", flat=True))):
            self.diary.seated[table.id] = [None if seat.bot else seat.name for seat in table.all_seats]
        for tournament in (self.season, self.swiss):
            now = season.now(tournament)
            for fixture in now.having(Fixture.Status.DONE):
                if fixture.table_id is None:
                    self.diary.withdrawn.setdefault((tournament.pk, fixture.number), now.withdrawn)
