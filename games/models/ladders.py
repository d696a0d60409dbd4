"""A club's ladder for one game: who stands where, and the challenges between them."""

from django.conf import settings
from django.db import models

from games.models.clubs import Club, Membership
from games.models.tables import Table


class Rung(models.Model):
    """A member's place on a ladder. It goes when they leave the club."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="rungs", db_index=False)
    slug = models.CharField(max_length=40)
    # Orders the ladder, the lowest first. It may have gaps, so a place is found by counting.
    order = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "slug"], name="rung_once")]

    def __str__(self) -> str:
        return f"{self.member} at {self.slug}"


class Challenge(models.Model):
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="challenge")
    club = models.ForeignKey(Club, models.CASCADE, related_name="challenges")
    slug = models.CharField(max_length=40)
    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    defender = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    challenger_seat = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField()
    # Set in the transaction that moves the ladder, so that a result counts once.
    settled_at = models.DateTimeField(null=True)
    # How many places the challenger rose, so that it can be taken back if the table is voided.
    climbed = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["club", "slug"], condition=models.Q(settled_at=None), name="challenge_open")
        ]

    def __str__(self) -> str:
        return f"Challenge at {self.table_id}"
