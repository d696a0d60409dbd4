"""A link that lets one person sign up on a site that is by invitation."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone


def new_code() -> str:
    return secrets.token_hex(16)


class SignupLink(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    # None for the operator's links.
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="signup_links"
    )
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # Separate from `used_by`, so that a link stays used when that account is deleted.
    used_at = models.DateTimeField(null=True, blank=True)
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"Sign-up link {self.pk}"
