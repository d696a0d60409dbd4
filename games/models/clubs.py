"""Clubs, their members and announcements, and the tables that a club or an organiser hosts."""

from django.conf import settings
from django.db import models

from games.models.tables import CODE_LENGTH, Table, new_code

LONGEST_NAME = 60
LONGEST_TEXT = 2000


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    about = models.TextField(default="", blank=True)
    # A public club is listed, and anyone may read its page and join it.
    public = models.BooleanField(default=False)
    # The secret part of the link to join. Only organisers are shown it.
    invite = models.CharField(max_length=CODE_LENGTH, default=new_code)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.id}/"

    @property
    def url(self) -> str:
        return f"{settings.KINGPOST_SITE_URL}{self.get_absolute_url()}"


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="membership_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.club_id}"


class Exclusion(models.Model):
    """Someone whom an organiser removed. They cannot join again until an organiser allows it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="exclusions", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="exclusion_once")]

    def __str__(self) -> str:
        return f"{self.user_id} out of {self.club_id}"


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Emptied when it is taken down. The row stays, because it counts towards the day's limit.
    text = models.TextField()
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Announcement {self.pk}"


class HostedTable(models.Model):
    """Says who organises a table: `organiser`, and the organisers of `club`. See `games.store.organisers`."""

    class Kind(models.TextChoices):
        # Opened by a member, for any member to join.
        CLUB = "club"
        CHALLENGE = "challenge"
        FIXTURE = "fixture"

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="hosting")
    kind = models.CharField(max_length=10, choices=Kind)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="hosted")
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.kind} table {self.table_id}"
