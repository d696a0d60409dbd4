"""Reviews of finished games."""

from django.conf import settings
from django.db import models

from games.models.indexes import due_index
from games.models.tables import Table


class Review(models.Model):
    """What the strongest bot makes of one person's moves. A worker fills it in, a few moves at a time."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="reviews", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reviews")
    # How many decisions the person made, and how many of them have been reviewed.
    total = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    findings = models.JSONField(default=list)
    failed = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="review_once")]
        indexes = [due_index("due_at", "review_due")]

    def __str__(self) -> str:
        return f"review of {self.table_id}"

    @property
    def finished(self) -> bool:
        return self.due_at is None
