"""Sends the mail in the accounts' outbox, with the same lease and retries as game mail."""

from django.utils import timezone

from accounts import outbox
from accounts.models import AccountMail
from games.notices.email import leases, smtp


def send(mail_id: int) -> None:
    row, now = AccountMail.objects.filter(pk=mail_id), timezone.now()
    if not row.filter(due_at__lte=now).update(due_at=now + smtp.LEASE):
        return
    if (mail := row.select_related("user").first()) is None:
        return
    with leases.renewing(lambda: row.update(due_at=timezone.now() + smtp.LEASE)):
        failure = smtp.send(lambda: outbox.write(mail)) if outbox.still_matters(mail) else None
    now = timezone.now()
    if failure and failure.worth_retrying(mail.attempts, now - mail.created_at):
        row.update(due_at=failure.retry_at(now, mail.attempts), attempts=mail.attempts + 1)
    elif failure and mail.kind == AccountMail.Kind.VERIFY:
        # Keep the row, so that the Address page can say that the link was not sent.
        row.update(due_at=None, attempts=mail.attempts + 1)
    else:
        row.delete()
