"""Outgoing mail."""

from datetime import datetime

from celery import shared_task

from games.notices.email import delivery, smtp
from games.work import due, due_work, enqueue, heartbeat

PEOPLE_PER_TASK = 100


def find_due(now: datetime) -> None:
    oldest = due.MAIL.due(now).values_list("user", flat=True)
    user_ids = list(dict.fromkeys(oldest[: due_work.TASKS_A_SWEEP]))
    for start in range(0, len(user_ids), PEOPLE_PER_TASK):
        enqueue.send(enqueue.SEND_MAIL, *user_ids[start : start + PEOPLE_PER_TASK])


@shared_task
def send_mail(user_id: int, *others: int) -> None:
    heartbeat.pulse_between_sweeps()
    for each in (user_id, *others):
        smtp.submit(delivery.send_due, each)
