"""A table: one playing of a game."""

import secrets
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models

from games.domain import missing_games
from games.models.indexes import due_index
from games.models.shared_deals import SharedDeal
from games.models.shared_deals import new_seed as new_seed
from rules_engine import referee
from rules_engine.protocol import AnyGame
from rules_engine.referee import Position

if TYPE_CHECKING:
    from games.models.seats import Seat

# No look-alikes, so that a code survives being read aloud.
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 16
WAITS_FOR = timedelta(days=14)
# The endings of a table that never started.
EXPIRED, REMATCH_DECLINED, VOIDED = "expired", "rematch_declined", "voided"
_CANCELLATIONS = {
    EXPIRED: f"It did not start within {WAITS_FOR.days} days.",
    REMATCH_DECLINED: "A player declined the rematch.",
    VOIDED: "It was voided before it started.",
}


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Table(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Visibility(models.TextChoices):
        PRIVATE = "private"
        PUBLIC = "public"

    class Seating(models.TextChoices):
        RANDOM = "random"
        LISTED = "listed"

    class OnTimeout(models.TextChoices):
        BOT = "bot"
        FORFEIT = "forfeit"

    id = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    opening_key = models.CharField(max_length=64, default="")
    invite = models.CharField(max_length=CODE_LENGTH, default=new_code)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # When the table is cancelled if it has not started.
    expires_at = models.DateTimeField(null=True)
    # The game does not start until the creator says so, which lets them add entropy first.
    held = models.BooleanField(default=False)
    rematch_id = models.CharField(max_length=CODE_LENGTH, default="")

    # Fixed when the table opens.
    slug = models.CharField(max_length=40)
    rules = models.PositiveSmallIntegerField()
    players = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    clock = models.JSONField(null=True)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.BOT)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    seating = models.CharField(max_length=10, choices=Seating, default=Seating.RANDOM)
    rated = models.BooleanField(default=False)
    # Set if other tables get the same cards. See `services/locked/shared_deals.py`.
    deal = models.ForeignKey(SharedDeal, models.PROTECT, null=True, related_name="tables")
    # Copied from the deal, at a table of the daily deals.
    day = models.DateField(null=True)

    # Secret while the game runs. So are the counters, which would reveal hidden moves and draws.
    seed = models.CharField(max_length=64, default=new_seed)
    entropy = models.JSONField(default=list)
    chance_drawn = models.PositiveIntegerField(default=0)
    log_length = models.PositiveIntegerField(default=0)
    # For each seat and then for spectators, how many log entries they have been shown.
    steps_shown = models.JSONField(default=list)
    # The position after the last entry. It can be emptied: the log rebuilds it.
    snapshot = models.TextField(default="")

    # How many lines of chat there are, so that a page can tell when there is more.
    chat_length = models.PositiveIntegerField(default=0)

    # Copied from the position, so that lists never replay.
    scores = models.JSONField(default=list)
    winners = models.JSONField(default=list)
    # Kept only at a table of the daily deals. See `games.domain.round_results`.
    round_results = models.JSONField(default=dict)
    # The code of the outcome, or of why it never started. `games.wording.endings` puts it into words.
    ending = models.CharField(max_length=200, default="")
    called_off_by = models.PositiveSmallIntegerField(null=True)

    # The latest pause, during which no clock runs. It needs no work to end: deadlines already allow for it.
    paused_at = models.DateTimeField(null=True)
    paused_until = models.DateTimeField(null=True)
    paused_by_organiser = models.BooleanField(default=False)
    # The pause that some players are asking for; see `games.domain.pauses.Offer`.
    pause_offer = models.JSONField(null=True)
    # How long the players have paused it by agreement, counting the present pause in full.
    pause_spent = models.DurationField(default=timedelta)
    # A void table counts for nothing. If it had already finished, `winners` still says what the log does.
    voided_at = models.DateTimeField(null=True)

    # 0 until a restore changes it, and with it every prompt. See `operations/timelines.py`.
    timeline = models.PositiveBigIntegerField(default=0)
    # The last outage that this table's clocks have been moved for.
    outage_seen = models.PositiveBigIntegerField(default=0)
    # Set when a rated game ends, and cleared as its ratings are written.
    rating_due_at = models.DateTimeField(null=True)
    # Why background work on this table last failed, for the operator.
    fault = models.CharField(max_length=200, default="")

    # Not a column. The snapshot just written and its position, kept so that it need not be decoded again.
    written: tuple[str, Position] | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["creator", "opening_key"], condition=~models.Q(opening_key=""), name="table_key_once"
            ),
        ]
        indexes = [
            models.Index(
                fields=["status", "-created_at"],
                condition=models.Q(visibility="public"),
                name="table_public",
            ),
            models.Index(fields=["day"], condition=models.Q(day__isnull=False), name="table_day"),
            due_index("expires_at", "table_expiry_due"),
            due_index("rating_due_at", "table_rating_due"),
        ]

    def __str__(self) -> str:
        return f"{self.slug} {self.id}"

    def get_absolute_url(self) -> str:
        return f"/tables/{self.id}/"

    @property
    def url(self) -> str:
        return f"{settings.KINGPOST_SITE_URL}{self.get_absolute_url()}"

    @cached_property
    def game(self) -> AnyGame:
        return missing_games.game_of(self.slug, self.rules)

    @cached_property
    def all_seats(self) -> list["Seat"]:
        return list(self.seats.select_related("user").order_by("number"))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.all_seats]

    @property
    def end_reason(self) -> str:
        """Why it ended, in a sentence that names nobody."""
        if self.ending in _CANCELLATIONS:
            return _CANCELLATIONS[self.ending]
        return self.ending and referee.reason_for(self.game, self.ending).plain

    def seat_of(self, user_id: int | None) -> "Seat | None":
        """The seat that this account holds or is invited to."""
        return next((seat for seat in self.all_seats if user_id and seat.user_id == user_id), None)

    def is_paused(self, now: datetime) -> bool:
        return (
            self.status == self.Status.PLAYING and self.paused_until is not None and self.paused_until > now
        )

    def viewer_index(self, seat: int | None) -> int:
        """A viewer's place in `steps_shown` and in an entry's audience."""
        return self.players if seat is None else seat
