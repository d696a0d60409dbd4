"""Tasks on the bots' own queue, so that a long search never delays mail or clocks."""

from datetime import datetime

from celery import shared_task

from games.models import Heartbeat
from games.services.playing import bot_sharing
from games.services.results import reviews
from games.store import bot_backlog
from games.work import due, due_work, enqueue, heartbeat

# Few, so that several workers can share a backlog.
TABLES_PER_TASK = 25


def find_due(now: datetime) -> None:
    enqueue.send(enqueue.PING_BOTS)
    table_ids = due_work.claim_seats(due.BOTS.field, now, due_work.TASKS_A_SWEEP)
    for start in range(0, len(table_ids), TABLES_PER_TASK):
        enqueue.send(enqueue.WAKE_BOTS, *table_ids[start : start + TABLES_PER_TASK])
    for review_id in due_work.lease(due.REVIEWS, now, due_work.TASKS_A_SWEEP):
        enqueue.send(reviews.REVIEW, review_id)


@shared_task
def wake(*table_ids: str) -> None:
    # A sweep also names tables whose first task was only waiting in the queue.
    for table_id in bot_backlog.with_moves(table_ids):
        bot_sharing.take_turn(table_id)


@shared_task
def play_bots(table_id: str, ticket: str = "") -> None:
    bot_sharing.take_turn(table_id, ticket)


@shared_task
def review(review_id: int) -> None:
    reviews.advance(review_id)


@shared_task
def ping() -> None:
    heartbeat.beat(Heartbeat.BOTS)
