"""A personal API token. Only the hash of its secret is kept."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Scope(models.TextChoices):
    READ = "read"
    PLAY = "play"
    MANAGE = "manage"

    @property
    def meaning(self) -> str:
        """In the words of someone who is asked to allow it."""
        return {
            Scope.READ: "See your tables, with your hidden cards, and your preferences",
            Scope.PLAY: "Play as you: open, join and resign tables, move and chat",
            Scope.MANAGE: "Change your preferences, see and add webhooks, and add devices for notifications",
        }[self]


class Token(models.Model):
    NAME_LENGTH = 60

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    scopes = models.JSONField(default=list)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    last_used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
