"""Outgoing mail."""

from celery import shared_task

from games.notices import mail


@shared_task
def send_mail(user_id: int) -> None:
    mail.send_due(user_id)
