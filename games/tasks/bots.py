"""Tasks on the bots' own queue, where thinking holds up neither mail nor clocks."""

from celery import shared_task

from games.models import Heartbeat
from games.services import bots, sweep


@shared_task
def play_bots(table_id: str) -> None:
    sweep.attempt(bots.play_bots, table_id, "move_due_at")


@shared_task
def ping() -> None:
    sweep.beat(Heartbeat.BOTS)
