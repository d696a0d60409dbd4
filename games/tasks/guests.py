"""Expiring unused guest accounts."""

from datetime import datetime

from celery import shared_task

from games.services.people import guests
from games.work import due, due_work, enqueue

REVIEW_GUEST = "games.tasks.guests.review_guest"
GUESTS_A_SWEEP = 50


def find_due(now: datetime) -> None:
    for user_id in due_work.lease(due.GUESTS, now, GUESTS_A_SWEEP):
        enqueue.send(REVIEW_GUEST, user_id)


@shared_task
def review_guest(user_id: int) -> None:
    guests.expire_if_unused(user_id)
