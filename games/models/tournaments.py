"""A tournament, its players, its fixtures and its log."""

from functools import cached_property

from django.conf import settings
from django.db import models

from games.domain import missing_games
from games.domain.clock import Clock
from games.domain.tournaments.meetings import Meeting, Result
from games.domain.tournaments.standings import TieBreak
from games.models.clubs import LONGEST_NAME, Club
from games.models.indexes import due_index
from games.models.rulings import LONGEST_REASON
from games.models.shared_deals import SharedDeal
from games.models.tables import CODE_LENGTH, Table, new_code
from rules_engine.protocol import AnyGame, Seats


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Format(models.TextChoices):
        ROUND_ROBIN = "round-robin"
        SWISS = "swiss"
        CUP = "cup"

    class Partners(models.TextChoices):
        FIXED = "fixed"
        CHANGING = "changing"
        # Becomes fixed at the start if anyone has named a partner, and changing if not.
        AS_ENTERED = "as-entered"

    id = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # None for a tournament of the whole site.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    # The terms. People rely on them when they enter, so they never change.
    format = models.CharField(max_length=12, choices=Format)
    slug = models.CharField(max_length=40)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    clock = models.JSONField()
    rated = models.BooleanField(default=True)
    # Empty where a side is one seat.
    partners = models.CharField(max_length=10, choices=Partners, default="")
    duplicate = models.BooleanField(default=False)
    # The most tables that one entrant has at a time.
    at_once = models.PositiveSmallIntegerField(default=1)
    # The most entrants. A cup starts when it has this many.
    size = models.PositiveSmallIntegerField()
    # Settled at the start, when the size of the field is known.
    rounds = models.PositiveSmallIntegerField(null=True)
    # A cup opens again under the same name, with the next number.
    edition = models.PositiveIntegerField(default=1)

    due_at = models.DateTimeField(null=True)
    # Why its background work last failed, for the operator.
    fault = models.CharField(max_length=200, default="")

    class Meta:
        indexes = [due_index("due_at", "tournament_due")]

    def __str__(self) -> str:
        return self.name if self.edition == 1 else f"{self.name} {self.edition}"

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def url(self) -> str:
        return f"{settings.KINGPOST_SITE_URL}{self.get_absolute_url()}"

    @property
    def is_public(self) -> bool:
        return self.club is None or self.club.public

    @cached_property
    def game(self) -> AnyGame:
        return missing_games.game_of(self.slug)

    @property
    def sides(self) -> tuple[Seats, ...]:
        return self.game.sides(self.seats)

    @property
    def table_clock(self) -> Clock:
        return Clock(**self.clock)

    @property
    def people_per_entrant(self) -> int:
        return 2 if self.partners == self.Partners.FIXED else 1

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        first = (TieBreak.MATCHPOINTS,) * self.duplicate
        if self.format == self.Format.CUP:
            return ()
        if self.format == self.Format.SWISS:
            return (*first, TieBreak.OPPONENTS, TieBreak.BEATEN)
        if self.partners == self.Partners.CHANGING:
            return (*first, TieBreak.BEATEN, TieBreak.WINS)
        return (*first, TieBreak.HEAD_TO_HEAD, TieBreak.BEATEN)


class Player(models.Model):
    """One person in one tournament. The row outlives its account, so that the results keep their places."""

    class Status(models.TextChoices):
        IN = "in"
        WITHDRAWN = "withdrawn"
        # Asked to take the place of `replaces`, and yet to agree.
        ASKED = "asked"
        REPLACED = "replaced"
        # Nobody: the missing half of the odd pair. A bot plays until a substitute is found.
        VACANT = "vacant"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="players", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entered")
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    entered_at = models.DateTimeField()
    # Before the start: the partner whom they named, and when they last said that they still want to play.
    partner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    confirmed_at = models.DateTimeField()
    reminded_at = models.DateTimeField(null=True)
    # Drawn at the start, from 0. A fixed pair shares one.
    entrant = models.PositiveSmallIntegerField(null=True)
    # Whether they have new tables of which they have yet to be told.
    untold = models.BooleanField(default=False)
    # Set when the tournament finishes.
    place = models.PositiveSmallIntegerField(null=True)

    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=LONGEST_REASON, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="player_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.tournament_id}"

    @property
    def name(self) -> str:
        if self.user is not None:
            return self.user.username
        return "Easy bot" if self.status == self.Status.VACANT else "Former player"


class Fixture(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        # Its duplicate table is over, and others are still playing the same deals.
        SCORING = "scoring"
        DONE = "done"

    class How(models.TextChoices):
        PLAYED = "played"
        # A side left the table, or never came to it.
        FORFEIT = "forfeit"
        BYE = "bye"
        # The organiser or the operator decided it.
        RULING = "ruling"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures", db_index=False)
    # From 1, in the order made.
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="fixture")
    deal = models.ForeignKey(SharedDeal, models.PROTECT, null=True, related_name="+")
    # Set while the table's result has yet to be read. The sweep looks at these tables and no others.
    watched = models.BooleanField(default=False)
    how = models.CharField(max_length=10, choices=How, default="")
    # In duplicate, the home side's lead in each deal. Never shown, since it hints at the cards.
    leads = models.JSONField(default=list)

    # As in `Meeting`.
    round = models.PositiveSmallIntegerField()
    leg = models.PositiveSmallIntegerField(default=0)
    home = models.JSONField()
    away = models.JSONField()
    result = models.CharField(max_length=10, choices=[(r.value, r.value) for r in Result], default="")
    absent = models.JSONField(default=list)
    share = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="fixture_once")]
        indexes = [models.Index(fields=["table"], condition=models.Q(watched=True), name="fixture_watched")]

    def __str__(self) -> str:
        return f"{self.tournament_id} fixture {self.number}"

    @property
    def entrants(self) -> list[int]:
        return [*self.home, *self.away]

    @property
    def meeting(self) -> Meeting:
        return Meeting(
            self.round,
            tuple(self.home),
            tuple(self.away),
            Result(self.result) if self.result else None,
            frozenset(self.absent),
            self.how == self.How.PLAYED,
            self.share,
            self.leg,
        )


class LogLine(models.Model):
    """Something that happened in a tournament. What was done at one of its tables is a `Ruling`."""

    class Kind(models.TextChoices):
        STARTED = "started"
        PAIRED = "paired"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        # By the person, by an organiser, because they cannot play, and because they never moved.
        LEFT = "left"
        WITHDRAWN = "withdrawn"
        UNAVAILABLE = "unavailable"
        NO_SHOW = "no_show"
        SUBSTITUTED = "substituted"
        VOIDED = "voided"
        AWARDED_HOME = "awarded_home"
        AWARDED_AWAY = "awarded_away"
        AWARDED_SHARED = "awarded_shared"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=16, choices=Kind)
    created_at = models.DateTimeField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=LONGEST_REASON, default="")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="+")
    round = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} in {self.tournament_id}"
