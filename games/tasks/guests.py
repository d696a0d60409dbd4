"""Expiring the guests who will not be back."""

from datetime import datetime

from celery import shared_task

from accounts.models import GuestPass
from games.services import due_work, guests, wake

REVIEW_GUEST = "games.tasks.guests.review_guest"
GUESTS_A_SWEEP = 50


def find_due(now: datetime) -> None:
    due = GuestPass.objects.filter(review_at__lte=now)
    for user_id in due.order_by("review_at").values_list("pk", flat=True)[:GUESTS_A_SWEEP]:
        if due.filter(pk=user_id).update(review_at=now + due_work.LEASE):
            wake.send(REVIEW_GUEST, user_id)


@shared_task
def review_guest(user_id: int) -> None:
    guests.review(user_id)
