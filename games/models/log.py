"""The log: append-only, and the truth about a game. It holds secrets; read it through the perspective."""

from django.db import models

from games.models.tables import Table


class Entry(models.Model):
    class Kind(models.TextChoices):
        START = "start"
        MOVE = "move"
        RESIGN = "resign"
        FORFEIT = "forfeit"
        TIMEOUT = "timeout"
        CLOSE = "close"
        CALL_OFF = "call_off"
        # Shown in the history, but left out of the game's record.
        NOTE = "note"

    class By(models.TextChoices):
        PLAYER = "player"
        # Played automatically at the player's request. Everyone else is shown `PLAYER`.
        QUEUE = "queue"
        BOT = "bot"
        STAND_IN = "stand_in"
        SITE = "site"

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    created_at = models.DateTimeField()

    seats = models.JSONField(default=list)
    move = models.CharField(max_length=200, default="")
    by = models.CharField(max_length=10, choices=By, default=By.SITE)
    # The prompt that a move answered, by which a retry is recognised, however late it comes.
    prompt = models.CharField(max_length=16, default="")
    # The chance results that followed, as lines of the record.
    chance = models.JSONField(default=list)

    events = models.JSONField(default=list)
    # A bitmask of the viewers (see `Table.viewer_index`) who may see at least one of the events.
    audience = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="entry_number_once"),
            models.UniqueConstraint(
                fields=["table", "prompt"], condition=models.Q(kind="move"), name="entry_prompt_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} entry {self.number}"

    @property
    def public_by(self) -> str:
        return self.By.PLAYER if self.by == self.By.QUEUE else self.by
