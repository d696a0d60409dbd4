"""A mail about an account that has yet to be sent."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class AccountMail(models.Model):
    """Stores no link. That is made when the mail is sent, so the database and backups let nobody log in."""

    class Kind(models.TextChoices):
        VERIFY = "verify"
        RESET = "reset"
        ALERT = "alert"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account_mails")
    kind = models.CharField(max_length=10, choices=Kind)
    address = models.EmailField()
    # What an alert reports.
    text = models.TextField(blank=True)
    # For the Message-ID, which stays the same if the mail is sent again.
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Null once the site has given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="account_mail_due", condition=models.Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.kind} mail {self.pk}"
