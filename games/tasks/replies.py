"""Play by reply: collecting mail, and answering it."""

from datetime import datetime

from celery import shared_task
from django.conf import settings
from django.core.cache import cache

from games.notices.email import smtp
from games.replies import answers, imap, receiving
from games.work import due, due_work, enqueue


def find_due(now: datetime) -> None:
    if not settings.KINGPOST_REPLY_ADDRESS:
        return
    for reply_id in due.REPLIES.due(now).values_list("pk", flat=True)[: due_work.TASKS_A_SWEEP]:
        enqueue.send(receiving.SEND_ANSWER, reply_id)
    if settings.KINGPOST_IMAP_URL and cache.add("mail:collected", True, settings.KINGPOST_IMAP_SECONDS):
        enqueue.send(collect.name)


@shared_task
def collect() -> None:
    imap.collect()


@shared_task
def send_answer(reply_id: int) -> None:
    smtp.submit(answers.send_answer, reply_id)
