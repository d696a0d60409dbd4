"""One person's wish to have nothing to do with another."""

from django.conf import settings
from django.db import models


class Block(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"{self.by_id} blocks {self.blocked_id}"
