"""Handles a bounce of game mail: records the address as failing, or sends the mail again.

A bounce of account mail is ignored. Its row is deleted once it is sent, so the bounce cannot be verified.
"""

import re
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Notice
from games.models.mail import Reply
from games.notices.email import blame, mail_status, smtp
from games.replies.incoming import Incoming
from games.store import mail_addresses

# The key and user of `envelope.identifier`. A notice's key has 32 digits, and an answer's 24.
IDENTIFIER = re.compile(r"<([0-9a-f]{32}|[0-9a-f]{24})\.([0-9]{1,18})@")
# Few, because each bounce harms the site's reputation with mail providers.
MOST_RETRIES = 2
RETRY_AFTER = timedelta(minutes=30)


def handle(mail: Incoming) -> smtp.Blame | None:
    """Act on a bounce and return whose fault it is, or None if it quotes no mail sent to that address."""
    quoted = IDENTIFIER.search(mail.returned)
    if mail.bounced is None or quoted is None:
        return None
    (address, reason), key = mail.bounced, quoted[1]
    user = User.objects.filter(pk=int(quoted[2])).first()
    if user is None or (mail_addresses.mail_status(user).address or "").lower() != address:
        return None
    notices = Notice.objects.filter(user=user, mail_key=key)
    if not (notices.exists() or Reply.objects.filter(user=user, key__startswith=key).exists()):
        return None
    sent = notices.filter(mail=Notice.Mail.SENT)
    about_recipient = blame.is_about_recipient(f"{mail.bounce_status} {reason}")
    if about_recipient and mail.bounce_status.startswith("5"):
        mail_addresses.record_failure(user, address, reason)
        _give_up(sent, reason)
        return smtp.Blame.REFUSED
    if not about_recipient:
        smtp.tell_operator(reason)
    mail_status.update_where(
        sent.filter(mail_attempts__lt=MOST_RETRIES),
        mail=Notice.Mail.PENDING,
        mailed_at=None,
        mail_error=reason,
        mail_attempts=F("mail_attempts") + 1,
        mail_due_at=timezone.now() + RETRY_AFTER,
    )
    _give_up(sent, reason)
    return smtp.Blame.DEFERRED if about_recipient else smtp.Blame.SITE


def _give_up(sent: QuerySet[Notice], reason: str) -> None:
    # Clear `mailed_at`, so that a warning that bounced does not count as given.
    mail_status.update_where(sent, mail=Notice.Mail.FAILED, mailed_at=None, mail_error=reason)
