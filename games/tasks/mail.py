"""Outgoing mail."""

from datetime import datetime

from celery import shared_task

from games.notices import mail, post
from games.services import heartbeat, wake


def find_due(now: datetime) -> None:
    for user_id in sorted(set(mail.due(now).values_list("user", flat=True))):
        wake.send(wake.SEND_MAIL, user_id)


@shared_task
def send_mail(user_id: int) -> None:
    heartbeat.pulse_between_sweeps()
    post.in_turn(mail.send_due, user_id)
