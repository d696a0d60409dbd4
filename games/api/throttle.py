"""The limit on each account's requests, counted in the cache that all processes share."""

import time
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.refusals import Throttled

if TYPE_CHECKING:
    from rest_framework.views import APIView

PERIODS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
# A counter holds its window's end above this digit, so that one atomic step reads both.
COUNT_LIMIT = 10**8


def count_request(user_id: int) -> None:
    """Raises `Throttled` once the account is over its rate."""
    allowed, period = settings.KINGPOST_API_RATE.split("/")
    seconds = PERIODS[period[0]]
    key, now = f"api-rate:{user_id}", int(time.time())
    try:
        counter = cache.incr(key)
    except ValueError:
        cache.add(key, (now + seconds) * COUNT_LIMIT, seconds)
        try:
            counter = cache.incr(key)
        except ValueError:
            # The cache is down. Moves matter more than the limit.
            return
    ends, count = divmod(counter, COUNT_LIMIT)
    if count > int(allowed):
        wait = min(max(ends - now + 1, 1), seconds)
        raise Throttled(f"That is over {settings.KINGPOST_API_RATE} requests. Try again in {wait} s.", wait)


class AccountThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.user.pk is not None:
            count_request(request.user.pk)
        return True
