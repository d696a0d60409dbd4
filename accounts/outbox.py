"""Account mail waits in rows for a worker, so that no request waits for the mail server."""

from contextlib import suppress
from functools import partial

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from celery import current_app
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction

from accounts import addresses
from accounts.models import AccountMail, User

TASK = "accounts.send_mail"
Kind = AccountMail.Kind

_TEMPLATES: dict[str, str] = {
    Kind.VERIFY: "account/email/email_confirmation",
    Kind.RESET: "account/email/password_reset_key",
    Kind.ALERT: "account/email/alert",
}


def add(user: User, kind: Kind, address: str, text: str = "") -> None:
    """Queues a mail. A link replaces any unsent one of its kind, so that an outage does not pile them up."""
    with transaction.atomic():
        if kind != Kind.ALERT:
            user.account_mails.filter(kind=kind).delete()
        mail = user.account_mails.create(kind=kind, address=address, text=text)
    hurry(mail.pk)


def hurry(mail_id: int) -> None:
    transaction.on_commit(partial(_send_task, mail_id))


def _send_task(mail_id: int) -> None:
    # If the queue is down, the sweep finds the row.
    with suppress(Exception):
        current_app.send_task(TASK, [mail_id])


def still_matters(mail: AccountMail) -> bool:
    """Whether to send it still. A link is dropped if its address no longer qualifies for it."""
    if mail.kind == Kind.VERIFY:
        return bool(EmailAddress.objects.filter(user=mail.user, email=mail.address, verified=False))
    return mail.kind == Kind.ALERT or addresses.may_reset(mail.user, mail.address)


def write(mail: AccountMail) -> EmailMessage:
    adapter, user = get_adapter(), mail.user
    context = {"user": user, "mail": mail, "site_url": settings.KINGPOST_SITE_URL}
    if mail.kind == Kind.VERIFY:
        confirmation = EmailConfirmationHMAC(EmailAddress.objects.get(user=user, email=mail.address))
        context["activate_url"] = adapter.get_email_confirmation_url(None, confirmation)
    elif mail.kind == Kind.RESET:
        key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
        context["password_reset_url"] = adapter.get_reset_password_from_key_url(key)
    headers = {"Message-ID": f"<account-{mail.key.hex}@{settings.KINGPOST_MAIL_DOMAIN}>"}
    message: EmailMessage = adapter.render_mail(_TEMPLATES[mail.kind], mail.address, context, headers)
    return message
