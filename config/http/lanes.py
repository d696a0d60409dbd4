"""Shares Django's threads, so that neither costly requests nor one caller's can use them all."""

import asyncio
import re
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import parse_cookie

from config.http.front import App, HttpError, Receive, Scope, Send

# The paths where a POST is costly. Each kind has its own queue, so that hints never delay a login.
PASSWORDS = r"/accounts/(login|signup|reauthenticate|email|password/(change|set|reset/key/.+))/|/your-data/"
HINTS = r"(/api/v1)?/tables/[^/]+/hint/"


@dataclass(frozen=True)
class Lane:
    """Lets a few POSTs to these paths run at once. The rest wait on the event loop, using no thread."""

    site: App
    paths: str
    places: asyncio.Semaphore
    wait_seconds: float = 30

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST" or not re.fullmatch(self.paths, scope["path"]):
            return await self.site(scope, receive, send)
        await _take_place(self.places, self.wait_seconds)
        try:
            return await self.site(scope, receive, send)
        finally:
            self.places.release()


@dataclass(frozen=True)
class OneEach:
    """Runs one request at a time for each token or login. The rest wait on the event loop."""

    site: App
    wait_seconds: float = 30
    # A request that takes longer is waiting for something, and no longer holds up the caller's next.
    hold_seconds: float = 1
    places: WeakValueDictionary[str, asyncio.Semaphore] = field(default_factory=WeakValueDictionary)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (caller := _credential(scope)):
            return await self.site(scope, receive, send)
        place = self.places.setdefault(caller, asyncio.Semaphore())
        await _take_place(place, self.wait_seconds)
        # A future runs its callback once, whether the timer or the end of the request finishes it.
        loop = asyncio.get_running_loop()
        held = loop.create_future()
        held.add_done_callback(lambda _: place.release())
        timer = loop.call_later(self.hold_seconds, held.cancel)
        try:
            return await self.site(scope, receive, send)
        finally:
            timer.cancel()
            held.cancel()


def _credential(scope: Scope) -> str:
    headers = dict(scope["headers"])
    if scope["path"].startswith("/api/v1/"):
        return str(headers.get(b"authorization", b"").decode("latin-1").rpartition(" ")[2])
    return parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")


async def _take_place(places: asyncio.Semaphore, wait_seconds: float) -> None:
    try:
        async with asyncio.timeout(wait_seconds):
            await places.acquire()
    except TimeoutError:
        raise HttpError(503, "unavailable", "The site is busy, and did nothing. Please try again.") from None


def around(site: App, threads: int) -> App:
    """Gives each kind of costly request a quarter of the threads, and each caller one."""
    site = OneEach(site)
    for paths in (PASSWORDS, HINTS):
        site = Lane(site, paths, asyncio.Semaphore(max(1, threads // 4)))
    return site
