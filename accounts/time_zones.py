"""Changing a person's time zone, with a signal for code that schedules by it."""

from django.db import transaction
from django.dispatch import Signal

from accounts.models import User

# Sent with `user`, in the transaction that saves the zone. It is a signal because accounts may not import
# games.
changed = Signal()


@transaction.atomic
def change(user: User, name: str) -> None:
    user.time_zone = name
    user.save(update_fields=["time_zone"])
    changed.send(User, user=user)
