"""What a person does with their devices, from a page or the API."""

from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Invalid, NotFound, Throttled
from games.models.push import LONGEST_ENDPOINT, Device, MutedTopic, Push
from games.notices import feed
from games.notices.outbound import targets
from games.notices.push import keys, logins
from games.notices.push.logins import Login
from games.work import enqueue

SERVE = "games.tasks.push.serve"
MOST_DEVICES = 10
TESTS_A_MINUTE = 5
# The first match wins: most browsers also claim to be the ones after them.
_BROWSERS = {"Edg": "Edge", "OPR/": "Opera", "Samsung": "Samsung Internet", "Firefox": "Firefox"}
_BROWSERS |= {"Chrome": "Chrome", "AppleWebKit": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows"}
_SYSTEMS |= {"Macintosh": "Mac", "CrOS": "Chromebook", "Linux": "Linux"}


def owned_by(user: User) -> QuerySet[Device]:
    return user.devices.order_by("created_at", "pk")


def find(user: User, device_id: str) -> Device:
    # Compare in Python, so that a malformed id, such as one with a NUL, never reaches the database.
    for device in owned_by(user):
        if device.pk == device_id:
            return device
    raise NotFound("You have no such device.")


def subscribe(
    user: User, login: Login, endpoint: str, p256dh: str, auth: str, user_agent: str = ""
) -> Device:
    """Add a device, or renew the one with this endpoint. It is told only of what happens from now on."""
    fields = vars(login) | {"p256dh": keys.checked_p256dh(p256dh), "auth": keys.checked_auth(auth)}
    _check_endpoint(endpoint)
    cursor, now = feed.head(user.pk).last, timezone.now()
    first_time = {
        "browser": _first_match(_BROWSERS, user_agent),
        "system": _first_match(_SYSTEMS, user_agent),
        "cursor": cursor,
        **dict.fromkeys(("created_at", "leased_until", "resting_until"), now),
    }
    with suppress(IntegrityError), transaction.atomic():
        if not lock_accounts(user.pk):
            raise NotFound("This account has been closed.")
        # A browser has one subscription, and one person at a time.
        Device.objects.filter(endpoint=endpoint).exclude(user=user).delete()
        if login.session_key:
            user.devices.filter(session_key=login.session_key).exclude(endpoint=endpoint).delete()
        device, _ = user.devices.update_or_create(
            endpoint=endpoint, defaults=fields, create_defaults=fields | first_time
        )
        # At the limit the oldest device is dropped, since it is likely to be a browser that was wiped.
        others = owned_by(user).exclude(pk=device.pk).reverse().values_list("pk", flat=True)
        user.devices.filter(pk__in=list(others[MOST_DEVICES - 1 :])).delete()
        return device
    raise Invalid("endpoint", "Another account subscribed that endpoint at the same moment. Try again.")


def _check_endpoint(endpoint: str) -> None:
    try:
        target = targets.parse(endpoint, LONGEST_ENDPOINT)
    except targets.BadTarget as error:
        raise Invalid("endpoint", str(error)) from None
    if not (target.tls or settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE):
        raise Invalid("endpoint", "An endpoint must start with https://.")
    if ":" in target.host:
        raise Invalid("endpoint", "An endpoint's host cannot be an IPv6 address. Give it a name.")


def _first_match(names: dict[str, str], user_agent: str) -> str:
    return next((name for mark, name in names.items() if mark in user_agent), "")


@transaction.atomic
def remove(user: User, device_id: str) -> None:
    device = find(user, device_id)
    logins.mark_removed(device)
    device.delete()


@transaction.atomic
def send_test(user: User, device_id: str) -> Device:
    """Queue a test. It is tried once, at once, even in quiet hours."""
    lock_accounts(user.pk)
    device, now = find(user, device_id), timezone.now()
    if not any(cache.add(f"push-test:{user.pk}:{slot}", True, 60) for slot in range(TESTS_A_MINUTE)):
        raise Throttled(f"That is over {TESTS_A_MINUTE} tests a minute. Try again shortly.", 60)
    device.pushes.create(due_at=now)
    user.devices.filter(pk=device.pk).update(resting_until=now)
    enqueue.after_commit(SERVE, device.pk)
    return device


def wake(user: User) -> None:
    """Call this after a change to the person's quiet hours or time zone."""
    user.devices.filter(resting_until__gt=timezone.now()).update(resting_until=timezone.now())


def hand_over(guest: User, account: User) -> None:
    """Give a guest's devices to the account that they logged in to, and their choices if it has made none."""
    cursor = feed.head(account.pk).last
    with transaction.atomic():
        if account.pk not in lock_accounts(guest.pk, account.pk):
            return
        if not account.devices.exists() and not MutedTopic.objects.filter(user=account).exists():
            MutedTopic.objects.filter(user=guest).update(user=account)
        Push.objects.filter(device__user=guest).delete()
        guest.devices.update(user=account, cursor=cursor, resting_until=timezone.now())
