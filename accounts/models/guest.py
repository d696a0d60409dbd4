"""How long a guest's account is kept."""

from django.db import models

from accounts.models.user import User


class GuestPass(models.Model):
    """Exists for as long as its user is a guest."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="guest_pass")
    # When the guest last visited. Updated once a day.
    seen_at = models.DateTimeField()
    # When the sweep next asks whether the account is still wanted.
    review_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "guest passes"

    def __str__(self) -> str:
        return f"guest pass of user {self.user_id}"
