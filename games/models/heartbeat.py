"""When background work last ran, and when it did not."""

from django.db import models


class Heartbeat(models.Model):
    SWEEP = "sweep"
    CHORES = "chores"
    BOTS = "bots"

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    """A gap in the sweep's heartbeat. No clock runs during one."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"outage from {self.began_at} to {self.ended_at}"
