"""Every kind of background work that has a due time. The sweep, the metrics and the admin all read this list.

To add a kind, give its rows a due time with `due_index`, list it here, and have a `find_due` in
`games/tasks/` send a task for each id that `due_work.lease` returns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from accounts.models import AccountMail, GuestPass
from games.models import Notice, Seat, Table
from games.models.exports import Export
from games.models.ladders import Challenge
from games.models.mail import Reply
from games.models.push import Device, Push
from games.models.reviews import Review
from games.models.tournaments import Tournament
from games.models.webhooks import Delivery, Webhook


@dataclass(frozen=True)
class Kind:
    # Its label in the metrics.
    name: str
    # The rows that may have this work at a given time, and the field that says when it is due.
    rows: Callable[[datetime], QuerySet[Any]]
    field: str
    # The field that names the table which is held up while the work is late, if one is.
    table_field: str = ""

    def due(self, now: datetime) -> QuerySet[Any]:
        """The rows whose work is due and unclaimed, the longest waiting first."""
        return self.rows(now).filter(**{f"{self.field}__lte": now}).order_by(self.field)


def _webhooks_with_work(now: datetime) -> QuerySet[Any]:
    """A webhook's due time is worked out here and not stored, so that webhooks cost a move nothing."""
    notices = Notice.objects.filter(user=OuterRef("user"), user__is_active=True)
    unnumbered, unread = notices.filter(number__isnull=True), notices.filter(number__gt=OuterRef("cursor"))
    retries = Delivery.objects.filter(webhook=OuterRef("pk"), due_at__lte=now)
    has_work = Q(Exists(unnumbered) | Exists(unread), active=True) | Q(Exists(retries))
    since = Coalesce(
        Subquery(retries.order_by("due_at").values("due_at")[:1]),
        Subquery(unread.order_by("number").values("created_at")[:1]),
        Subquery(unnumbered.order_by("pk").values("created_at")[:1]),
    )
    return Webhook.objects.filter(has_work).annotate(due_at=Greatest("leased_until", since))


def _devices_with_work(now: datetime) -> QuerySet[Any]:
    """Worked out as a webhook's due time is, and for the same reason."""
    notices = Notice.objects.filter(user=OuterRef("user"))
    unnumbered, unread = notices.filter(number__isnull=True), notices.filter(number__gt=OuterRef("cursor"))
    waiting = Push.objects.filter(device=OuterRef("pk"), due_at__lte=now)
    since = Coalesce(
        Subquery(waiting.order_by("due_at").values("due_at")[:1]),
        Subquery(unread.order_by("number").values("created_at")[:1]),
        Subquery(unnumbered.order_by("pk").values("created_at")[:1]),
    )
    with_work = Device.objects.filter(Exists(unnumbered) | Exists(unread) | Exists(waiting))
    return with_work.annotate(due_at=Greatest("leased_until", "resting_until", since))


def _replies(now: datetime) -> QuerySet[Reply]:
    return Reply.objects.all() if settings.KINGPOST_REPLY_ADDRESS else Reply.objects.none()


BOTS = Kind("bots", lambda _: Seat.objects.all(), "move_due_at", "table")
CLOCKS = Kind("clocks", lambda _: Seat.objects.all(), "clock_due_at", "table")
EXPIRY = Kind("expiry", lambda _: Table.objects.all(), "expires_at", "pk")
RATINGS = Kind("ratings", lambda _: Table.objects.all(), "rating_due_at", "pk")
CHALLENGES = Kind("challenges", lambda _: Challenge.objects.filter(settled_at=None), "table__finished_at")
REVIEWS = Kind("reviews", lambda _: Review.objects.all(), "due_at")
MAIL = Kind("mail", lambda now: Notice.objects.exclude(mail_leased_until__gt=now), "mail_due_at")
ACCOUNT_MAIL = Kind("account_mail", lambda _: AccountMail.objects.all(), "due_at")
REPLIES = Kind("replies", _replies, "answer_due_at")
WEBHOOKS = Kind("webhooks", _webhooks_with_work, "due_at")
PUSH = Kind("push", _devices_with_work, "due_at")
EXPORTS = Kind("exports", lambda _: Export.objects.all(), "due_at")
GUESTS = Kind("guests", lambda _: GuestPass.objects.all(), "review_at")
TOURNAMENTS = Kind("tournaments", lambda _: Tournament.objects.all(), "due_at")

KINDS = (
    BOTS,
    CLOCKS,
    EXPIRY,
    RATINGS,
    CHALLENGES,
    REVIEWS,
    MAIL,
    ACCOUNT_MAIL,
    REPLIES,
    WEBHOOKS,
    PUSH,
    EXPORTS,
    GUESTS,
    TOURNAMENTS,
)
