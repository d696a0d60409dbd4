"""What the mail channel remembers."""

from django.conf import settings
from django.db import models

from games.models.indexes import due_index
from games.models.tables import Table


class Mailbox(models.Model):
    """A person's mail and calendar settings that are not on their account. Created when first needed."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    digest_minute = models.PositiveSmallIntegerField(default=0)
    calendar_key = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001

    class Meta:
        verbose_name_plural = "mailboxes"

    def __str__(self) -> str:
        return f"mailbox of user {self.user_id}"


class FailingAddress(models.Model):
    """An address to which mail has failed. The row is deleted with the address when that is changed."""

    address = models.OneToOneField(
        "account.EmailAddress", models.CASCADE, primary_key=True, related_name="failing"
    )
    reason = models.CharField(max_length=200)
    since = models.DateTimeField()

    class Meta:
        verbose_name_plural = "failing addresses"

    def __str__(self) -> str:
        return f"failing address {self.pk}"


class Reply(models.Model):
    """A player's reply to a turn mail. The row makes a second delivery harmless, and schedules any answer."""

    # A hash of the token and of what identifies the mail.
    key = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    message_id = models.CharField(max_length=250, default="")
    received_at = models.DateTimeField()
    # The label of the move that was made, or why none was.
    played = models.TextField(default="")
    refusal = models.TextField(default="")

    answer_due_at = models.DateTimeField(null=True)
    answer_attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "replies"
        indexes = [due_index("answer_due_at", "reply_answer_due")]

    def __str__(self) -> str:
        return f"reply at {self.table_id}"
