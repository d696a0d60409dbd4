"""What a person does with their webhooks, from a page or the API."""

from collections.abc import Sequence

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Forbidden, Invalid, NotFound, Refusal, Throttled
from games.models.webhooks import Delivery, Webhook
from games.notices import feed
from games.notices.outbound import targets
from games.notices.webhooks import bodies
from games.work import enqueue

SERVE = "games.tasks.webhooks.serve"
MOST_WEBHOOKS = 5
TESTS_A_MINUTE = 5
SHAPES_BY_HOST = {
    "discord.com": Webhook.Shape.DISCORD,
    "canary.discord.com": Webhook.Shape.DISCORD,
    "ptb.discord.com": Webhook.Shape.DISCORD,
    "discordapp.com": Webhook.Shape.DISCORD,
    "hooks.slack.com": Webhook.Shape.SLACK,
}


class TooManyWebhooks(Refusal):
    """You already have as many webhooks as an account may."""

    status = 409
    code = "too_many_webhooks"


def owned_by(user: User) -> QuerySet[Webhook]:
    return user.webhooks.order_by("created_at", "pk")


def find(user: User, webhook_id: str, lock: bool = False) -> Webhook:
    # Compare in Python, so that a malformed id, such as one with a NUL, never reaches the database.
    for webhook in owned_by(user).select_for_update() if lock else owned_by(user):
        if webhook.pk == webhook_id:
            return webhook
    raise NotFound("You have no such webhook.")


def add(
    user: User, url: str, shape: str = "", types: Sequence[str] = (), app_id: str | None = None
) -> Webhook:
    """Add a webhook. It receives only events that happen from now on."""
    if user.is_guest:
        raise Forbidden("Sign up to add a webhook.")
    try:
        host = targets.parse(url).host
    except targets.BadTarget as error:
        raise Invalid("url", str(error)) from None
    shape = shape or SHAPES_BY_HOST.get(host, Webhook.Shape.JSON)
    cursor, now = feed.head(user.pk).last, timezone.now()
    with transaction.atomic():
        lock_accounts(user.pk)
        if user.webhooks.count() >= MOST_WEBHOOKS:
            raise TooManyWebhooks(f"An account can have {MOST_WEBHOOKS} webhooks. Delete one first.")
        return user.webhooks.create(
            app_id=app_id,
            url=url,
            shape=shape,
            types=sorted(set(types)),
            cursor=cursor,
            created_at=now,
            leased_until=now,
        )


@transaction.atomic
def remove(user: User, webhook_id: str) -> None:
    find(user, webhook_id, lock=True).delete()


def switch(user: User, webhook_id: str, active: bool) -> Webhook:
    """Turn a webhook on or off. Events that happen while it is off are never sent."""
    cursor = feed.head(user.pk).last
    with transaction.atomic():
        webhook = find(user, webhook_id, lock=True)
        if active and not webhook.active:
            webhook.active, webhook.off_reason, webhook.cursor = True, "", cursor
            webhook.save(update_fields=["active", "off_reason", "cursor"])
        elif webhook.active and not active:
            stop(webhook)
    return webhook


def stop(webhook: Webhook, reason: str = "") -> None:
    """Switch the webhook off and fail its waiting deliveries. The caller holds its lock."""
    webhook.active, webhook.off_reason = False, reason
    webhook.save(update_fields=["active", "off_reason"])
    waiting = webhook.deliveries.filter(due_at__isnull=False)
    waiting.filter(error="").update(error="The webhook was switched off.")
    waiting.update(status=Delivery.Status.FAILED, due_at=None)


@transaction.atomic
def send_test(user: User, webhook_id: str) -> Delivery:
    """Queue a test. It is tried once, even while the webhook is off, so that a repair can be checked."""
    webhook, now = find(user, webhook_id, lock=True), timezone.now()
    # Count tests in the cache, because deleting the webhook would reset a count of its deliveries.
    if not any(cache.add(f"webhook-test:{user.pk}:{slot}", True, 60) for slot in range(TESTS_A_MINUTE)):
        raise Throttled(f"That is over {TESTS_A_MINUTE} tests a minute. Try again shortly.", 60)
    enqueue.after_commit(SERVE, webhook.pk)
    return webhook.deliveries.create(
        type=bodies.TEST, body=bodies.of_test(webhook, now), created_at=now, due_at=now
    )
