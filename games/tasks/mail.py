"""Outgoing mail."""

from datetime import datetime

from celery import shared_task

from games import due
from games.notices import mail, post
from games.services import due_work, heartbeat, wake


def find_due(now: datetime) -> None:
    oldest = due.MAIL.due(now).values_list("user", flat=True)
    for user_id in dict.fromkeys(oldest[: due_work.TASKS_A_SWEEP]):
        wake.send(wake.SEND_MAIL, user_id)


@shared_task
def send_mail(user_id: int) -> None:
    heartbeat.pulse_between_sweeps()
    post.in_turn(mail.send_due, user_id)
