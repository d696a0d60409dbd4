"""A notice: something to tell one person, written in the same transaction as its cause."""

from django.conf import settings
from django.db import models

from games.models.indexes import due_index
from games.models.tables import Table


class Notice(models.Model):
    class Kind(models.TextChoices):
        INVITED = "invited"
        DECLINED = "declined"
        CANCELLED = "cancelled"
        EXPIRED = "expired"
        STARTED = "started"
        YOUR_TURN = "your_turn"
        QUEUE_DROPPED = "queue_dropped"
        # Another player's polite nudge.
        POKED = "poked"
        # The clock's two warnings. `LONG_SILENCE` is the warning at a table with no clock.
        FIRST_WARNING = "nudge", "Nudge"
        LAST_WARNING = "last_warning"
        LONG_SILENCE = "long_silence"
        TIMED_OUT = "timed_out"
        GAME_OVER = "game_over"
        WEBHOOK_OFF = "webhook_off"
        # The person was put out of a seat that they had taken.
        REMOVED = "removed"
        RULING = "ruling"
        PAUSE_ASKED = "pause_asked"
        CHALLENGED = "challenged"
        # These, like `WEBHOOK_OFF`, have no table.
        ANNOUNCEMENT = "announcement"
        NEW_TABLES = "new_tables"
        PARTNER_ASKED = "partner_asked"
        SUBSTITUTE_ASKED = "substitute_asked"
        ENTRY_LAPSING = "entry_lapsing"
        ENTRY_ENDED = "entry_ended"
        TOURNAMENT_OVER = "tournament_over"

    class Mail(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        # It had stopped mattering by the time it was due.
        STALE = "stale"
        # The person has asked for no such mail, or this kind is never mailed.
        UNWANTED = "unwanted"
        NO_ADDRESS = "no_address"
        FAILED = "failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    # Its place in the person's feed. Null until the feed is next read, which assigns it.
    number = models.PositiveBigIntegerField(null=True)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    # The turn of the person's seat that this is about.
    turn = models.PositiveIntegerField(default=0)
    # The seat that caused it, where that is worth saying.
    from_seat = models.PositiveSmallIntegerField(null=True)
    # What a notice with no table is about, such as a tournament's id. `games.notices.news` words it.
    detail = models.CharField(max_length=200, default="")
    created_at = models.DateTimeField()

    mail = models.CharField(max_length=10, choices=Mail, default=Mail.PENDING)
    mail_due_at = models.DateTimeField(null=True)
    mail_leased_until = models.DateTimeField(null=True)
    mail_attempts = models.PositiveSmallIntegerField(default=0)
    mail_error = models.CharField(max_length=200, default="")
    mailed_at = models.DateTimeField(null=True)
    # When it came due and was kept back for a digest or for quiet hours.
    mail_held_at = models.DateTimeField(null=True)
    # Identifies the mail that carries it. Set at the first attempt, so that a retry has the same Message-ID.
    mail_key = models.CharField(max_length=32, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "number"], name="notice_number_once")]
        indexes = [due_index("mail_due_at", "notice_mail_due")]

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"
