"""What mail a person wants and when, and the link that changes it without logging in."""

import re
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from accounts.models.user import MailMode
from games.domain.refusals import Invalid
from games.models import Notice
from games.models.mail import Mailbox
from games.notices.email import mail_status
from games.store import mail_addresses
from games.work import enqueue

# Sent with `user`, in the transaction that saves their preferences, since quiet hours also hold back push.
changed = Signal()


@dataclass(frozen=True)
class MailPreferences:
    """Times are in the person's own zone."""

    mail_mode: str
    digest_hour: int
    digest_minute: int
    quiet_from: int | None
    quiet_until: int | None


def preferences_of(user: User) -> MailPreferences:
    minute = Mailbox.objects.filter(user=user).values_list("digest_minute", flat=True).first()
    return MailPreferences(user.mail_mode, user.digest_hour, minute or 0, user.quiet_from, user.quiet_until)


def set_preferences(user: User, wanted: MailPreferences) -> None:
    """Save the preferences and reschedule held mail. Raises `Invalid`, naming the field."""
    _check(wanted)
    user.mail_mode, user.digest_hour = wanted.mail_mode, wanted.digest_hour
    user.quiet_from, user.quiet_until = wanted.quiet_from, wanted.quiet_until
    with transaction.atomic():
        user.save(update_fields=["mail_mode", "digest_hour", "quiet_from", "quiet_until"])
        Mailbox.objects.update_or_create(user=user, defaults={"digest_minute": wanted.digest_minute})
        reschedule_held_mail(user)
        changed.send(User, user=user)


def reschedule_held_mail(user: User) -> None:
    """Call this after changing anything that affects when a person's digest or quiet hours fall."""
    held = Notice.objects.filter(user=user, mail_due_at__gt=timezone.now(), mail_held_at__isnull=False)
    if mail_status.update_where(held, mail_due_at=timezone.now(), mail_held_at=None):
        enqueue.after_commit(enqueue.SEND_MAIL, user.pk)


def _check(wanted: MailPreferences) -> None:
    if wanted.mail_mode not in MailMode.values:
        raise Invalid("mail_mode", f"Choose one of {', '.join(MailMode.values)}.")
    _check_below("digest_hour", wanted.digest_hour, 24)
    _check_below("digest_minute", wanted.digest_minute, 60)
    if wanted.quiet_from is None and wanted.quiet_until is None:
        return
    for field, hour in (("quiet_from", wanted.quiet_from), ("quiet_until", wanted.quiet_until)):
        if hour is None:
            raise Invalid(field, "Quiet hours need both a start and an end.")
        _check_below(field, hour, 24)
    if wanted.quiet_from == wanted.quiet_until:
        raise Invalid("quiet_until", "Quiet hours must end at a different hour from their start.")


def _check_below(field: str, value: object, limit: int) -> None:
    if type(value) is not int or not 0 <= value < limit:
        raise Invalid(field, f"Give a whole number from 0 to {limit - 1}.")


def unsubscribe_url(user: User, address: str) -> str:
    token = f"{user.pk}-{_signature(user, address)}"
    return settings.KINGPOST_SITE_URL + reverse("mail:unsubscribe", args=[token])


def unsubscriber(token: str) -> User | None:
    """The owner of an unsubscribe link. A change of address voids it: the old mailbox may change hands."""
    parts = re.fullmatch(r"([0-9]{1,18})-([0-9a-f]{32})", token)
    user = User.objects.filter(pk=int(parts[1])).first() if parts else None
    address = mail_addresses.mail_status(user).address if user else None
    if parts and user and address and constant_time_compare(parts[2], _signature(user, address)):
        return user
    return None


def _signature(user: User, address: str) -> str:
    return salted_hmac("unsubscribe", f"{user.pk}:{address.lower()}", algorithm="sha256").hexdigest()[:32]
