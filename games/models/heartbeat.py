"""When background work last ran."""

from django.db import models


class Heartbeat(models.Model):
    SWEEP = "sweep"
    BOTS = "bots"

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
