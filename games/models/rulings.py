"""What was done to settle a dispute at a table, by whom, and why."""

from django.conf import settings
from django.db import models

from games.models.tables import Table

LONGEST_REASON = 200


class Ruling(models.Model):
    """The table's history shows the act and its reason. This row adds the accounts, which can be deleted."""

    class Kind(models.TextChoices):
        PAUSE = "pause"
        RESUME = "resume"
        TIME = "time"
        SUBSTITUTE = "substitute"
        VOID = "void"

    table = models.ForeignKey(Table, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=10, choices=Kind)
    # Of a pause by agreement, the player who asked. None for the operator's command, or a deleted account.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=LONGEST_REASON)
    created_at = models.DateTimeField()
    seat = models.PositiveSmallIntegerField(null=True)
    # The length of a pause, or the time given.
    seconds = models.PositiveIntegerField(default=0)
    # The two people of a substitution.
    outgoing = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    incoming = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"
