"""Webhooks and their deliveries."""

import base64
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models

from games.domain import off_reasons
from games.models.tables import CODE_LENGTH, new_code

LONGEST_URL = 500


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class Webhook(models.Model):
    class Shape(models.TextChoices):
        JSON = "json", "JSON"
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"

    id = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="webhooks")
    # The app that added it, if one did. It works only while that app has access.
    app = models.ForeignKey("allauth_idp_oidc.Client", models.CASCADE, null=True, related_name="+")
    url = models.CharField(max_length=LONGEST_URL)
    shape = models.CharField(max_length=10, choices=Shape, default=Shape.JSON)
    # The types of event that it wants. Empty means all.
    types = models.JSONField(default=list)
    secret = models.CharField(max_length=60, default=new_secret)
    created_at = models.DateTimeField()

    active = models.BooleanField(default=True)
    # Why the site switched it off, as an `OffReason`.
    off_reason = models.CharField(max_length=200, default="")
    # How far its deliveries have got in its owner's feed.
    cursor = models.PositiveBigIntegerField(default=0)
    succeeded_at = models.DateTimeField(null=True)
    # Only the sender that has the lease delivers to it. Once past, this is when it was last served.
    leased_until = models.DateTimeField()

    def __str__(self) -> str:
        return f"webhook {self.id}"

    @property
    def why_off(self) -> str:
        return off_reasons.sentence(self.off_reason)

    @property
    def host(self) -> str:
        """All that lists and notices show of the URL, since a chat service's URL contains a secret."""
        return urlsplit(self.url).hostname or ""


class Delivery(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    # The `webhook-id` header, the same on every attempt.
    message_id = models.CharField(max_length=CODE_LENGTH, default=new_code)
    type = models.CharField(max_length=20)
    body = models.TextField()
    created_at = models.DateTimeField()

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    error = models.CharField(max_length=200, default="")

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                fields=["webhook", "due_at"], condition=models.Q(due_at__isnull=False), name="delivery_due"
            )
        ]

    def __str__(self) -> str:
        return f"delivery {self.message_id}"
