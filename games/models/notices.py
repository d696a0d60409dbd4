"""A notice: something to tell one person, written in the same transaction as its cause."""

from django.conf import settings
from django.db import models

from games.models.tables import Table


class Notice(models.Model):
    class Kind(models.TextChoices):
        INVITED = "invited"
        DECLINED = "declined"
        CANCELLED = "cancelled"
        YOUR_TURN = "your_turn"
        NUDGE = "nudge"
        TIMED_OUT = "timed_out"
        GAME_OVER = "game_over"

    class Mail(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        # It had stopped mattering by the time it was due.
        STALE = "stale"
        NO_ADDRESS = "no_address"
        FAILED = "failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    table = models.ForeignKey(Table, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    # The turn of the person's seat that this is about.
    turn = models.PositiveIntegerField(default=0)
    # The seat that caused it, where that is worth saying.
    from_seat = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField()

    mail = models.CharField(max_length=10, choices=Mail, default=Mail.PENDING)
    mail_due_at = models.DateTimeField(null=True)
    mail_leased_until = models.DateTimeField(null=True)
    mail_attempts = models.PositiveSmallIntegerField(default=0)
    mail_error = models.CharField(max_length=200, default="")
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["mail_due_at"], condition=models.Q(mail_due_at__isnull=False), name="notice_mail_due"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"
