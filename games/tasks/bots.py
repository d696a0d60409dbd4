"""Tasks on the bots' own queue, where thinking holds up neither mail nor clocks."""

from datetime import datetime

from celery import shared_task

from games import due
from games.models import Heartbeat
from games.services import bot_sharing, due_work, heartbeat, reviews, wake


def find_due(now: datetime) -> None:
    wake.send(wake.PING_BOTS)
    for table_id in due_work.claim_seats(due.BOTS.field, now, due_work.TASKS_A_SWEEP):
        wake.send(wake.PLAY_BOTS, table_id)
    for review_id in due_work.lease(due.REVIEWS, now, due_work.TASKS_A_SWEEP):
        wake.send(reviews.REVIEW, review_id)


@shared_task
def play_bots(table_id: str, ticket: str = "") -> None:
    bot_sharing.take_turn(table_id, ticket)


@shared_task
def review(review_id: int) -> None:
    reviews.advance(review_id)


@shared_task
def ping() -> None:
    heartbeat.beat(Heartbeat.BOTS)
