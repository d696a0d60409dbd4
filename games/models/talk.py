"""Chat and private notes."""

from django.conf import settings
from django.db import models

from games.models.tables import Table

LONGEST_LINE = 500
LONGEST_NOTE = 4000
LONGEST_KEY = 64


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat", db_index=False)
    # From 1, within the table.
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="chat_lines"
    )
    text = models.CharField(max_length=LONGEST_LINE)
    # Chosen by the sender. With the text, it recognises a retry.
    key = models.CharField(max_length=LONGEST_KEY, default="")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="chat_number_once")]

    def __str__(self) -> str:
        return f"{self.table_id} line {self.number}"


class Note(models.Model):
    """What one person has written to themselves about one table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes", db_index=False)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "table"], name="note_once")]

    def __str__(self) -> str:
        return f"{self.table_id} note of {self.user_id}"
