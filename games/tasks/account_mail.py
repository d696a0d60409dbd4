"""Verification links, password resets and security alerts."""

from datetime import datetime

from celery import shared_task

from accounts import outbox
from games.notices.email import account_mail, smtp
from games.work import due, due_work, enqueue, heartbeat


def find_due(now: datetime) -> None:
    for mail_id in due.ACCOUNT_MAIL.due(now).values_list("pk", flat=True)[: due_work.TASKS_A_SWEEP]:
        enqueue.send(outbox.TASK, mail_id)


@shared_task(name=outbox.TASK)
def send_account_mail(mail_id: int) -> None:
    heartbeat.pulse_between_sweeps()
    smtp.submit(account_mail.send, mail_id)
