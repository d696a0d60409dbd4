"""Reporting a person to the operator."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Invalid, NotFound, Throttled
from games.models.reports import Report
from games.store import lookup

REPORTS_A_DAY = 10
DAY = timedelta(days=1)


def report(user: User, about: User, reason: str = "", table_id: str = "") -> Report:
    """The same report, sent again before it is handled, is stored once."""
    if about == user:
        raise Invalid("username", "You cannot report yourself.")
    if table_id:
        _check_table(table_id, user, about)
    content = {"by": user, "about": about, "table_id": table_id or None, "reason": _checked_reason(reason)}
    with transaction.atomic():
        if about.pk not in lock_accounts(user.pk, about.pk):
            raise NotFound("Nobody here has that name.")
        if same := Report.objects.filter(**content, handled=False).first():
            return same
        now = timezone.now()
        today = Report.objects.filter(by=user, created_at__gt=now - DAY).order_by("created_at")
        if len(today) >= REPORTS_A_DAY:
            wait = today[0].created_at + DAY - now
            raise Throttled(f"You can send {REPORTS_A_DAY} reports a day.", int(wait.total_seconds()) + 1)
        return Report.objects.create(**content, created_at=now)


def _check_table(table_id: str, user: User, about: User) -> None:
    try:
        table = lookup.visible_table(table_id, user.pk)
    except NotFound as refusal:
        raise Invalid("table", refusal.detail) from None
    if table.seat_of(about.pk) is None:
        raise Invalid("table", f"{about.username} has no seat at that table.")


def _checked_reason(reason: str) -> str:
    reason = reason.replace("\r\n", "\n").strip()
    if len(reason) > Report.REASON_LENGTH:
        raise Invalid("reason", f"A reason has at most {Report.REASON_LENGTH} characters.")
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in reason):
        raise Invalid("reason", "The reason has a character that is not text.")
    return reason
