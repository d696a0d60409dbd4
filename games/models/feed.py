"""The range of numbers in each person's feed of notices."""

from django.conf import settings
from django.db import models


class FeedHead(models.Model):
    """Locked by whoever numbers or prunes the person's notices, and never by a move."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="feed_head"
    )
    # The number of the newest numbered notice.
    last = models.PositiveBigIntegerField(default=0)
    # The feed starts after this number.
    pruned = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"feed of {self.user_id}"
