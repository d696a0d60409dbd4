"""What people report to the operator."""

from django.conf import settings
from django.db import models

from games.models.tables import Table


class Report(models.Model):
    REASON_LENGTH = 1000

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+")
    # Set when the reported account is deleted: its seat at the table, by which its chat is still found.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.TextField(max_length=REASON_LENGTH, blank=True)
    created_at = models.DateTimeField()
    handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"report {self.pk}"
