"""What a view and the open request that keeps calling it tell each other, and who is watching what."""

import ipaddress
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from games.domain.refusals import Throttled

META_KEY = "kingpost.hold"
RETRY_SECONDS = 30


@dataclass(eq=False, slots=True)
class Subscription:
    # Asks for another look. None when no server holds the request, which then gets one look.
    wake: Callable[[], None] | None = None
    # Set by the view: how far the client has been brought.
    cursor: str | None = None
    # Set by the view of a long poll: how long from its start the request may wait, in place of this answer.
    wait: float = 0
    # Set by the view: there is more to send at once.
    more: bool = False
    # Looks again after this long in any case, which ends a stream whose caller has lost their access.
    recheck: float = 300
    holder: str = ""
    topics: tuple[str, ...] = ()
    released: bool = False


_lock = threading.Lock()
_watching: dict[str, set[Subscription]] = {}
_held: Counter[str] = Counter()


def of(request: HttpRequest) -> Subscription:
    subscription: Subscription = request.META.setdefault(META_KEY, Subscription())
    return subscription


def watch(request: HttpRequest, *topics: str) -> None:
    """Call it before reading, so that no change falls between the two. Raises `Throttled` over the limit."""
    subscription = of(request)
    if subscription.wake is None or subscription.holder:
        return
    holder, limit = _allowance(request)
    with _lock:
        if _held[holder] >= limit:
            detail = f"This {holder.split()[0]} already has {limit} streams open. Close one first."
            raise Throttled(detail, RETRY_SECONDS)
        if not subscription.released:
            subscription.holder, subscription.topics = holder, topics
            _held[holder] += 1
            for topic in topics:
                _watching.setdefault(topic, set()).add(subscription)


def release(hold: Subscription) -> None:
    with _lock:
        hold.released = True
        for topic in hold.topics:
            _watching[topic].discard(hold)
            if not _watching[topic]:
                del _watching[topic]
        _held[hold.holder] -= 1
        if _held[hold.holder] <= 0:
            del _held[hold.holder]


def watched() -> list[str]:
    with _lock:
        return list(_watching)


def count() -> int:
    """How many requests this process holds open."""
    with _lock:
        return _held.total()


def wake(topics: Iterable[str]) -> None:
    """Only from the event loop."""
    with _lock:
        woken = [subscription for topic in topics for subscription in _watching.get(topic, ())]
    for subscription in woken:
        if subscription.wake:
            subscription.wake()


def _allowance(request: HttpRequest) -> tuple[str, int]:
    if request.user.pk is not None:
        return f"account {request.user.pk}", settings.KINGPOST_STREAMS_PER_ACCOUNT
    return f"address {_network(request.META.get('REMOTE_ADDR', ''))}", settings.KINGPOST_STREAMS_PER_ADDRESS


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
