"""Limits how many expensive requests run at once, so that they never use all of Django's threads."""

import asyncio
import re
from dataclasses import dataclass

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
        try:
            async with asyncio.timeout(self.wait_seconds):
                await self.places.acquire()
        except TimeoutError:
            raise HttpError(
                503, "unavailable", "The site is busy, and did nothing. Please try again."
            ) from None
        try:
            return await self.site(scope, receive, send)
        finally:
            self.places.release()


def around(site: App, threads: int) -> App:
    """Gives each kind of costly request a quarter of the threads."""
    for paths in (PASSWORDS, HINTS):
        site = Lane(site, paths, asyncio.Semaphore(max(1, threads // 4)))
    return site
