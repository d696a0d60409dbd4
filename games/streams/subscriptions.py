"""Which open requests watch which topics, and the state that each shares with its view between calls."""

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
    # Asks for the view to be called again. None if the request is not kept open, so the view runs only once.
    wake: Callable[[], None] | None = None
    # Set by the view: the position up to which the client has been sent events.
    cursor: str | None = None
    # Set by a long poll's view when it has no news: how many seconds from its start the request may wait for
    # some.
    wait: float = 0
    # Set by the view: there is more to send at once.
    more: bool = False
    # The view is called again after this many seconds even with no news. That ends a stream whose caller has
    # lost access.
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
    """Subscribes the request to these topics. Raises `Throttled` if the caller has too many streams open.

    Call it before reading the data, so that no change is missed in between.
    """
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
    """How many requests this process is keeping open."""
    with _lock:
        return _held.total()


def wake(topics: Iterable[str]) -> None:
    """Wakes the requests that watch any of these topics. Call it only from the event loop."""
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
    """Groups IPv6 addresses by /64, since one customer usually has that whole range."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
