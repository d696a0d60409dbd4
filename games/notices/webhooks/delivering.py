"""Turning a person's feed into deliveries, and trying each until it succeeds or its retries run out.

A crash may repeat a delivery, with the same `webhook-id`. It never loses one.
"""

import time
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.utils import timezone

from accounts.models import Scope
from accounts.oauth import grants
from games.domain import off_reasons
from games.domain.off_reasons import OffReason
from games.models import Notice
from games.models.webhooks import Delivery, Webhook
from games.notices import feed
from games.notices.outbound import http, pool
from games.notices.webhooks import bodies, managing, signing
from games.work import pubsub
from games.work.due import WEBHOOKS

LEASE = timedelta(seconds=20)
# `serve` starts no delivery after this long, so that it ends within the lease and frees its thread.
SERVE_SECONDS = 5
RETRIES = [timedelta(seconds=seconds) for seconds in (10, 60, 300, 1800, 7200, 18000, 36000, 86400, 86400)]
LONGEST_RETRY_AFTER = timedelta(days=1)
# After a 429 that does not say how long to wait.
DEFAULT_PAUSE = timedelta(minutes=1)
MOST_WAITING = 1000
LOG_LENGTH = 100


def due(now: datetime) -> QuerySet[Webhook]:
    """The webhooks with work to do, the longest waiting first."""
    return WEBHOOKS.due(now)


def log(webhook: Webhook) -> QuerySet[Delivery]:
    return webhook.deliveries.order_by("-pk")[:LOG_LENGTH]


def submit(webhook_id: str) -> None:
    """Serve the webhook in the outbound pool's webhook lane."""
    pool.submit(pool.WEBHOOKS, serve, webhook_id)


def serve(webhook_id: str) -> None:
    now, began = timezone.now(), time.monotonic()
    row = Webhook.objects.filter(pk=webhook_id)
    if not row.filter(leased_until__lte=now).update(leased_until=now + LEASE):
        return
    for webhook in row:
        _collect(webhook)
        waiting = webhook.deliveries.order_by(Case(When(type=bodies.TEST, then=0), default=1), "due_at", "pk")
        while time.monotonic() - began < SERVE_SECONDS:
            delivery = waiting.filter(due_at__lte=timezone.now()).first()
            # After a failure the rest wait for the next sweep, which spares a target that is struggling.
            if delivery is None or not _attempt(webhook, delivery):
                break
        done = webhook.deliveries.filter(due_at__isnull=True).order_by("-pk")
        Delivery.objects.filter(pk__in=done.values("pk")[LOG_LENGTH:]).delete()
    # Release the lease, unless a rate limit has replaced it with a pause.
    row.filter(leased_until=now + LEASE).update(leased_until=timezone.now())


def _collect(webhook: Webhook) -> None:
    feed.head(webhook.user_id)
    with transaction.atomic():
        locked = Webhook.objects.select_for_update().filter(pk=webhook.pk, active=True).first()
        if locked is None:
            return
        if locked.app_id and not grants.allows(webhook.user, locked.app_id, Scope.MANAGE):
            _switch_off(locked, OffReason.NO_ACCESS)
            return
        # What does not fit stays in the feed until there is room.
        room = max(MOST_WAITING - locked.deliveries.filter(due_at__isnull=False).count(), 0)
        notices, now = list(feed.following(locked.user_id, locked.cursor)[:room]), timezone.now()
        Delivery.objects.bulk_create(
            Delivery(
                webhook=locked, type=n.kind, body=bodies.of_notice(locked, n), created_at=now, due_at=now
            )
            for n in notices
            if not locked.types or n.kind in locked.types
        )
        if notices:
            Webhook.objects.filter(pk=locked.pk).update(cursor=notices[-1].number)


def _attempt(webhook: Webhook, delivery: Delivery) -> bool:
    result = signing.send_signed(webhook.url, webhook.secret, delivery.message_id, delivery.body)
    with transaction.atomic():
        # It may have been deleted meanwhile.
        if locked := Webhook.objects.select_for_update().filter(pk=webhook.pk).first():
            _record(locked, delivery, result)
    return not result.error


def _record(webhook: Webhook, delivery: Delivery, result: http.PostResult) -> None:
    now = timezone.now()
    gone = _why_gone(webhook, result)
    asked = min(timedelta(seconds=result.retry_after), LONGEST_RETRY_AFTER)
    if asked or result.http_status == 429:
        # A rate limit applies to the whole address, so pause every delivery by extending the lease.
        Webhook.objects.filter(pk=webhook.pk).update(leased_until=now + (asked or DEFAULT_PAUSE))
    may_retry = webhook.active and delivery.type != bodies.TEST
    delivery.attempts, delivery.attempted_at = delivery.attempts + 1, now
    delivery.http_status, delivery.error = result.http_status, result.error
    delivery.status, delivery.due_at = Delivery.Status.FAILED, None
    if not result.error:
        delivery.status = Delivery.Status.DELIVERED
        Webhook.objects.filter(pk=webhook.pk).update(succeeded_at=now)
    elif may_retry and not gone and delivery.attempts <= len(RETRIES):
        delivery.status = Delivery.Status.PENDING
        delivery.due_at = now + max(RETRIES[delivery.attempts - 1], asked)
    elif may_retry and gone:
        _switch_off(webhook, gone)
    elif may_retry and (webhook.succeeded_at is None or webhook.succeeded_at < delivery.created_at):
        _switch_off(webhook, OffReason.FAILING)
    delivery.save()


def _why_gone(webhook: Webhook, result: http.PostResult) -> str:
    """The reason never to send to this address again, if the answer gives one."""
    if result.http_status == 410:
        return OffReason.GONE
    # Discord restricts a sender who keeps sending to a webhook that has answered 404.
    at_discord = Webhook.Shape.DISCORD in (webhook.shape, managing.SHAPES_BY_HOST.get(webhook.host))
    return OffReason.GONE_AT_DISCORD if at_discord and result.http_status == 404 else ""


def _switch_off(webhook: Webhook, reason: str) -> None:
    managing.stop(webhook, reason)
    now = timezone.now()
    Notice.objects.create(
        user_id=webhook.user_id,
        kind=Notice.Kind.WEBHOOK_OFF,
        detail=off_reasons.notice_detail(reason, webhook.host),
        created_at=now,
        mail_due_at=now,
    )
    transaction.on_commit(partial(pubsub.announce, f"user:{webhook.user_id}"))
