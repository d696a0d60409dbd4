"""One person's wish to have nothing to do with another."""

from django.conf import settings
from django.db import models

from accounts.models import User


class Block(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"{self.by_id} blocks {self.blocked_id}"


def has_blocked(user_id: int, other: User) -> bool:
    """Whether the user has blocked `other` or, if that is a bot account, its owner."""
    return Block.objects.filter(by=user_id, blocked__in=[other.pk, other.person_id]).exists()
