"""A seat: who holds it, whether it is awaited, and the work that is due for it."""

import hashlib

from django.conf import settings
from django.db import models

from games.models.tables import Table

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
    status = models.CharField(max_length=10, choices=Status)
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
    # How many steps of history the seat had been shown when its person last moved.
    last_move_step = models.PositiveIntegerField(default=0)

    deadline = models.DateTimeField(null=True)
    warnings_given = models.PositiveSmallIntegerField(default=0)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)

    # The schedule: the sweep finds these, and pushes them back while a task holds them.
    move_due_at = models.DateTimeField(null=True)
    clock_due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["user", "table"], name="seat_user_once"),
        ]
        indexes = [
            models.Index(
                fields=["move_due_at"], condition=models.Q(move_due_at__isnull=False), name="seat_move_due"
            ),
            models.Index(
                fields=["clock_due_at"], condition=models.Q(clock_due_at__isnull=False), name="seat_clock_due"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} seat {self.number}"

    @property
    def name(self) -> str:
        # A username has no spaces, so none can pass for one of the others.
        if self.user is not None:
            return self.user.username
        if self.bot:
            return f"{self.bot.capitalize()} bot {self.number + 1}"
        return "Open seat" if self.status == self.Status.OPEN else f"Former player {self.number + 1}"

    @property
    def prompt(self) -> str:
        """Differs between tables and seats, so that a move meant for one cannot land on another."""
        digest = hashlib.sha256(f"{self.table_id}:{self.number}:{self.prompt_number}".encode())
        return digest.hexdigest()[:16]

    @property
    def bot_level(self) -> str:
        """The level of the bot that moves for this seat now, or "" if a person does."""
        return self.bot or (STAND_IN_LEVEL if self.left or self.stand_in else "")

    @property
    def awaits_person(self) -> bool:
        return self.awaited and not self.bot_level
