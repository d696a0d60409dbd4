"""A seat: who holds it, whether it is awaited, and the work that is due for it."""

import hashlib

from django.conf import settings
from django.db import models

from games.models.indexes import due_index
from games.models.tables import Table
from rules_engine.protocol import RoundStatus

STAND_IN_LEVEL = "easy"


class Seat(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        INVITED = "invited"
        TAKEN = "taken"

    class Left(models.TextChoices):
        RESIGNED = "resigned"
        FORFEITED = "forfeited"

    class StandIn(models.TextChoices):
        FOR_TURN = "turn"
        HOLDING = "holding"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    # Its number as the table was listed, before any random seating.
    place = models.PositiveSmallIntegerField(default=0)
    # The number in a bot's name. Stored when seats are shuffled, so that the name does not change.
    bot_number = models.PositiveSmallIntegerField(null=True)
    status = models.CharField(max_length=10, choices=Status)
    entropy = models.CharField(max_length=200, default="")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=10, default="")
    left = models.CharField(max_length=10, choices=Left, default="")
    stand_in = models.CharField(max_length=10, choices=StandIn, default="")

    awaited = models.BooleanField(default=False)
    prompt_number = models.PositiveIntegerField(default=0)
    # A turn may be several moves. It has one deadline and one mail.
    turn = models.PositiveIntegerField(default=0)
    # In a match, the rounds in which this turn still needs a move.
    rounds_owed = models.JSONField(default=list)
    # How many steps of history the seat had been shown when its person last moved.
    last_move_step = models.PositiveIntegerField(default=0)

    turn_started_at = models.DateTimeField(null=True)
    # The time that this turn began with or, between turns, that is in the bank.
    allowance = models.DurationField(null=True)
    deadline = models.DateTimeField(null=True)
    # The end of the vacation that `deadline` allows for.
    away_until = models.DateTimeField(null=True)
    # One bit for each seat that has sent its nudge this turn.
    poked_by = models.PositiveIntegerField(default=0)
    warnings_given = models.PositiveSmallIntegerField(default=0)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)

    # Copied from the rating's history, so that a result needs no query. None if the game did not count.
    rating_gained = models.IntegerField(null=True)

    # Private to the seat's person: nothing that others see may depend on these.
    queue = models.JSONField(default=list)
    queue_occasion = models.CharField(max_length=40, default="")
    # Queued moves that did not fit this turn.
    dropped = models.JSONField(default=list)
    # None follows the account's setting.
    play_only_move = models.BooleanField(null=True)
    # The move suggested for the present choice, if its person asked.
    hint = models.CharField(max_length=200, default="")
    # What the search measured about that move, as a code and numbers. None if it has nothing to say.
    hint_evidence = models.JSONField(null=True)
    # The number of the last chat line that its person has read.
    chat_read = models.PositiveIntegerField(default=0)
    autoplay_at = models.DateTimeField(null=True)
    # True while one round of a match waits for `autoplay_at`, and another for the person.
    partly_automatic = models.BooleanField(default=False)

    # When a bot's move, and a check of the clock, are due. The sweep finds these, and leases a seat by moving
    # the time forward.
    move_due_at = models.DateTimeField(null=True)
    clock_due_at = models.DateTimeField(null=True)

    # Never stored. `games.wording.nicknames` gives a bot one on the copies that pages and mail are made from.
    nickname = ""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["user", "table"], name="seat_user_once"),
        ]
        indexes = [due_index("move_due_at", "seat_move_due"), due_index("clock_due_at", "seat_clock_due")]

    def __str__(self) -> str:
        return f"{self.table_id} seat {self.number}"

    @property
    def name(self) -> str:
        return self.nickname or self.formal_name

    @property
    def formal_name(self) -> str:
        """The name in the API and in records."""
        # A username has no spaces, so none can pass for one of the others.
        if self.user is not None:
            return self.user.username
        if self.bot:
            return f"{self.bot.capitalize()} bot {self.bot_number or self.number + 1}"
        return "Open seat" if self.status == self.Status.OPEN else f"Former player {self.number + 1}"

    @property
    def prompt(self) -> str:
        """The token that a move must quote. It changes with each move of this seat.

        It also differs between tables, seats and timelines, so that a move meant for one cannot be made in
        another.
        """
        return self._token(str(self.prompt_number))

    def prompt_in(self, status: RoundStatus) -> str:
        """A prompt for one round of a match. Nothing that happens in another round changes it."""
        return self._token(
            f"round {status.number}:{status.moves_made[self.number]}:{status.turn == self.number}"
        )

    def _token(self, decision: str) -> str:
        name = f"{self.table_id}:{self.number}:{decision}"
        if self.table.timeline:
            name += f":{self.table.timeline}"
        return hashlib.sha256(name.encode()).hexdigest()[:16]

    @property
    def bot_level(self) -> str:
        """The level of the bot that moves for this seat now, or "" if a person does."""
        return self.bot or (STAND_IN_LEVEL if self.left or self.stand_in else "")

    @property
    def has_person(self) -> bool:
        """Whether a person still plays this seat. A stand-in that takes one turn does not change that."""
        return not (self.bot or self.left or self.stand_in == self.StandIn.HOLDING)

    @property
    def awaits_person(self) -> bool:
        return self.awaited and not self.bot_level

    @property
    def plays_itself(self) -> bool:
        """Whether every move that is awaited will be made automatically, so that nobody need be told."""
        return self.autoplay_at is not None and not self.partly_automatic

    @property
    def wants_only_move_played(self) -> bool:
        if self.play_only_move is None:
            return self.user is not None and self.user.play_only_move
        return self.play_only_move

    def was_poked_by(self, other: "Seat") -> bool:
        return bool(self.poked_by & 1 << other.number)
