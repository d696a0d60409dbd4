"""A seed that several tables share, so that they get the same cards."""

import secrets
from datetime import datetime

from django.db import models


def new_seed() -> str:
    return secrets.token_hex(32)


class SharedDeal(models.Model):
    # Secret until `opens_at`, even at a table that has finished. Each table holds a copy.
    seed = models.CharField(max_length=64, default=new_seed)
    # None while it is not known, as when it depends on the last table to finish.
    opens_at = models.DateTimeField(null=True)
    # Whether anyone may look at its tables once it is open.
    public = models.BooleanField(default=False)
    # The UTC day whose daily deals these are, if they are.
    day = models.DateField(null=True, unique=True)

    def __str__(self) -> str:
        return f"shared deal {self.pk}"

    def is_open(self, now: datetime) -> bool:
        return self.opens_at is not None and self.opens_at <= now
