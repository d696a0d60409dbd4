"""Delivers notices by mail: claim, check that it still matters, send, then mark.

A crash may repeat a mail, with the same Message-ID. It never loses one.
"""

import logging
import smtplib
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.addresses import verified_address
from games import lookup
from games.models import Notice, Seat, Table
from games.notices import letters
from games.perspective import Perspective

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=3)


def send_due(user_id: int) -> None:
    due = Notice.objects.filter(user=user_id, mail_due_at__lte=timezone.now())
    for notice in due.select_related("user").order_by("pk"):
        if _claim(notice):
            _deliver(notice)


def _claim(notice: Notice) -> bool:
    now = timezone.now()
    free = Q(mail_leased_until__isnull=True) | Q(mail_leased_until__lte=now)
    return bool(
        Notice.objects.filter(free, pk=notice.pk, mail_due_at__lte=now).update(mail_leased_until=now + LEASE)
    )


def _deliver(notice: Notice) -> None:
    try:
        seen = Perspective(lookup.table(notice.table_id), notice.user_id)
        if not still_matters(notice, seen):
            return _mark(notice, mail=Notice.Mail.STALE)
        address = verified_address(notice.user)
        if address is None:
            return _mark(notice, mail=Notice.Mail.NO_ADDRESS)
        letters.compose(notice, seen, address).send()
    except Exception as error:
        return _put_off(notice, error)
    _mark(notice, mail=Notice.Mail.SENT, mailed_at=timezone.now())


def still_matters(notice: Notice, seen: Perspective) -> bool:
    if seen.seat is None:
        return False
    waiting = seen.table.status == Table.Status.WAITING
    match notice.kind:
        case Notice.Kind.YOUR_TURN | Notice.Kind.NUDGE:
            return seen.my_turn and seen.seat.turn == notice.turn
        case Notice.Kind.INVITED:
            return waiting and seen.seat.status == Seat.Status.INVITED
        case Notice.Kind.DECLINED:
            return waiting
    return True


def _put_off(notice: Notice, error: Exception) -> None:
    now = timezone.now()
    reason = str(error) if isinstance(error, OSError) else type(error).__name__
    failure = {"mail_attempts": notice.mail_attempts + 1, "mail_error": ascii(reason)[:200]}
    logger.warning("Notice %s was not mailed: %s", notice.pk, failure["mail_error"])
    if _is_refusal(error) or now - notice.created_at > GIVE_UP_AFTER:
        return _mark(notice, mail=Notice.Mail.FAILED, **failure)
    wait = min(FIRST_RETRY * 2 ** min(notice.mail_attempts, 10), LONGEST_RETRY)
    _mark(notice, mail_due_at=now + wait, **failure)


def _is_refusal(error: Exception) -> bool:
    refused = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
    return any(code >= 500 for code, _ in refused)


def _mark(notice: Notice, **fields: Any) -> None:
    Notice.objects.filter(pk=notice.pk).update(**{"mail_due_at": None, "mail_leased_until": None, **fields})
