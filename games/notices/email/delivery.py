"""Delivers notices by mail: take a lease, check that they still matter, send, and record the result.

A crash may repeat a mail, with the same Message-ID. It never loses one.
"""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.sql import select
from games.models import Notice
from games.notices.email import batching, compose, leases, mail_status, smtp
from games.notices.email.smtp import Blame, Failure
from games.store import mail_addresses
from games.work.due import MAIL

MOST_ATTEMPTS_COUNTED = 30_000
# A notice's `mail_error` is for operators to read, but this one is also compared, so it is a code.
_UNANSWERED = "unanswered"
# Earlier versions stored the sentence. Never reword it here.
_UNANSWERED_AS_STORED = (
    _UNANSWERED,
    "The server took the whole mail, and did not say whether it would deliver it.",
)


def due(now: datetime) -> QuerySet[Notice]:
    return MAIL.due(now)


def send_due(user_id: int) -> None:
    user = next(iter(select(User, "id = %s", [user_id])), None)
    if user is None:
        return
    batching.assign_batches(user, mail_addresses.mail_status(user), timezone.now())
    keys = due(timezone.now()).filter(user=user).exclude(mail_key="").order_by("pk")
    for key in dict.fromkeys(keys.values_list("mail_key", flat=True)):
        now = timezone.now()
        if mail_status.update_where(
            due(now).filter(user=user, mail_key=key), mail_leased_until=now + smtp.LEASE
        ):
            _deliver(user, key)


def _deliver(user: User, key: str) -> None:
    claimed = list(Notice.objects.filter(user=user, mail_key=key, mail_due_at__isnull=False).order_by("pk"))
    found, tables = mail_addresses.mail_status(user), batching.tables_of(claimed)
    notices = batching.deliverable(user, found, claimed, tables)
    address = found.address
    if not notices or address is None:
        return
    with leases.renewing(lambda: mail_status.update(notices, mail_leased_until=timezone.now() + smtp.LEASE)):
        failure = smtp.send(lambda: compose.compose(user, address, notices, tables))
    if failure is None:
        mail_status.close(notices, Notice.Mail.SENT, mailed_at=timezone.now(), mail_error="")
    else:
        _record_failure(user, address, notices, failure)


def _record_failure(user: User, address: str, notices: list[Notice], failure: Failure) -> None:
    now = timezone.now()
    attempts = min(max(notice.mail_attempts for notice in notices), MOST_ATTEMPTS_COUNTED)
    # If the server took a mail without answering, repeat it only once. `mail_error` records the first time.
    unanswered_before = any(notice.mail_error in _UNANSWERED_AS_STORED for notice in notices)
    unanswered_now = failure.reason == smtp.UNANSWERED
    unanswered_twice = unanswered_before and unanswered_now
    error = _UNANSWERED if unanswered_before or unanswered_now else failure.reason
    record = {"mail_attempts": attempts + 1, "mail_error": error}
    given_up = [
        notice
        for notice in notices
        if failure.blame is Blame.REFUSED
        or unanswered_twice
        or (notice.mail_attempts and now - notice.created_at > smtp.GIVE_UP_AFTER)
    ]
    if given_up and failure.blame in (Blame.REFUSED, Blame.DEFERRED):
        mail_addresses.record_failure(user, address, failure.reason)
    mail_status.close(given_up, Notice.Mail.FAILED, **record)
    mail_status.update(
        [notice for notice in notices if notice not in given_up],
        mail_due_at=failure.retry_at(now, attempts),
        mail_leased_until=None,
        # Clearing the key lets these notices be batched again with newer ones. If the mail may have
        # arrived, keep the key, so that the repeat has the same Message-ID.
        mail_key=notices[0].mail_key if failure.maybe_sent or unanswered_before else "",
        **record,
    )
