"""The limit on each caller's requests, counted in the cache that all processes share."""

import ipaddress
import time
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.domain.refusals import Throttled

if TYPE_CHECKING:
    from rest_framework.views import APIView

PERIODS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
# A counter's value is `window_end * COUNT_LIMIT + count`, so that one atomic increment returns both.
COUNT_LIMIT = 10**8


def count_request(caller: int | str) -> None:
    """Raises `Throttled` once the account or address is over its rate."""
    allowed, period = settings.KINGPOST_API_RATE.split("/")
    seconds = PERIODS[period[0]]
    key, now = f"api-rate:{caller}", int(time.time())
    empty = (now + seconds) * COUNT_LIMIT
    try:
        counter = cache.incr(key)
    except ValueError:
        cache.add(key, empty, seconds)
        try:
            counter = cache.incr(key)
        except ValueError:
            # The cache is down. Let the request through: accepting moves matters more than the limit.
            return
    ends, count = divmod(counter, COUNT_LIMIT)
    if not ends:
        # The key expired just as Redis incremented it, so Redis recreated it from zero with no expiry. Start
        # a new window.
        cache.set(key, empty + 1, seconds)
    elif count > int(allowed):
        wait = min(max(ends - now + 1, 1), seconds)
        raise Throttled(f"That is over {settings.KINGPOST_API_RATE} requests. Try again in {wait} s.", wait)


def count_stranger(request: Request) -> None:
    """Counts a request that has no valid token against its IP address.

    Requests with a valid token never read this counter, so a neighbour's failures cannot lock them out.
    """
    count_request(f"from:{_source(request.META.get('REMOTE_ADDR', ''))}")


def _source(address: str) -> str:
    """One IPv6 subscriber has a whole /64, so that counts as one address."""
    try:
        ipv6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ipv6.ipv4_mapped or ipaddress.IPv6Network((int(ipv6), 64), strict=False))


class AccountThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.user.pk is not None:
            count_request(request.user.pk)
        return True
