"""Tasks on the bots' own queue, where thinking holds up neither mail nor clocks."""

from datetime import datetime

from celery import shared_task

from games.models import Heartbeat
from games.services import bots, due_work, heartbeat, wake


def find_due(now: datetime) -> None:
    wake.send(wake.PING_BOTS)
    for table_ids in due_work.claim_seats("move_due_at", now):
        for table_id in table_ids:
            wake.send(wake.PLAY_BOTS, table_id)


@shared_task
def play_bots(table_id: str) -> None:
    due_work.attempt(bots.play_bots, table_id, "move_due_at")


@shared_task
def ping() -> None:
    heartbeat.beat(Heartbeat.BOTS)
