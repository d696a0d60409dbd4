"""Ratings and their history."""

from django.conf import settings
from django.db import models

from games.models.tables import Table


class Rating(models.Model):
    """One player's skill at one game. The player is an account, or the site's bot of one level."""

    slug = models.CharField(max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="ratings")
    bot = models.CharField(max_length=10, default="")
    mu = models.FloatField()
    sigma = models.FloatField()
    # What pages show; see `games.domain.skill.Skill.points`.
    points = models.IntegerField()
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "slug"], name="rating_user_once"),
            models.UniqueConstraint(
                fields=["bot", "slug"], condition=models.Q(user=None), name="rating_bot_once"
            ),
        ]
        indexes = [models.Index(fields=["slug", "-points"], name="rating_leaders")]

    def __str__(self) -> str:
        return f"{self.name} at {self.slug}"

    @property
    def name(self) -> str:
        return self.user.username if self.user else f"{self.bot.capitalize()} bot"


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="rating_changes")
    at = models.DateTimeField()
    points = models.IntegerField()
    gained = models.IntegerField()
    # What it added to `mu` and `sigma`, so that it can be taken back. None in rows of version 0.1.0.
    mu_gained = models.FloatField(null=True)
    sigma_gained = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "table"], name="rating_change_once")]

    def __str__(self) -> str:
        return f"{self.gained:+} at {self.table_id}"
