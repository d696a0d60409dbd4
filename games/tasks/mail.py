"""Outgoing mail."""

from datetime import datetime

from celery import shared_task

from games.notices.email import delivery, smtp
from games.work import due, due_work, enqueue, heartbeat


def find_due(now: datetime) -> None:
    oldest = due.MAIL.due(now).values_list("user", flat=True)
    for user_id in dict.fromkeys(oldest[: due_work.TASKS_A_SWEEP]):
        enqueue.send(enqueue.SEND_MAIL, user_id)


@shared_task
def send_mail(user_id: int) -> None:
    heartbeat.pulse_between_sweeps()
    smtp.submit(delivery.send_due, user_id)
