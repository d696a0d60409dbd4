"""Tasks on the bots' own queue, so that a long search never delays mail or clocks."""

from datetime import datetime

from celery import shared_task

from games.models import Heartbeat
from games.services.playing import bot_sharing
from games.services.results import reviews
from games.work import due, due_work, enqueue, heartbeat


def find_due(now: datetime) -> None:
    enqueue.send(enqueue.PING_BOTS)
    for table_id in due_work.claim_seats(due.BOTS.field, now, due_work.TASKS_A_SWEEP):
        enqueue.send(enqueue.PLAY_BOTS, table_id)
    for review_id in due_work.lease(due.REVIEWS, now, due_work.TASKS_A_SWEEP):
        enqueue.send(reviews.REVIEW, review_id)


@shared_task
def play_bots(table_id: str, ticket: str = "") -> None:
    bot_sharing.take_turn(table_id, ticket)


@shared_task
def review(review_id: int) -> None:
    reviews.advance(review_id)


@shared_task
def ping() -> None:
    heartbeat.beat(Heartbeat.BOTS)
