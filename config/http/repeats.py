"""Makes a form's second submission wait for the first one's response, without using a thread.

While the first is still running, Django answers the second with a marker header. This middleware discards
that response, sleeps on the event loop and sends the request again.
"""

import asyncio
from dataclasses import dataclass

from config.http.front import App, Message, Receive, Scope, Send
from games.web.forms import STILL_RUNNING_HEADER

_STILL_RUNNING = STILL_RUNNING_HEADER.lower().encode()


@dataclass(frozen=True)
class WaitForFirstAnswer:
    """Must be wrapped by `Front`, whose `receive` returns the whole body again on every call."""

    site: App
    # The pauses grow, so that many repeated submissions cause few retries.
    pauses: tuple[float, ...] = (0.15, 0.3, 0.5, 1, 2, 4, 8, 15)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "POST":
            for pause in self.pauses:
                if await self._answered(scope, receive, send):
                    return
                await asyncio.sleep(pause)
        await self.site(scope, receive, send)

    async def _answered(self, scope: Scope, receive: Receive, send: Send) -> bool:
        too_early = False

        async def send_unless_too_early(message: Message) -> None:
            nonlocal too_early
            too_early = too_early or _STILL_RUNNING in dict(message.get("headers", ()))
            if not too_early:
                await send(message)

        await self.site(scope, receive, send_unless_too_early)
        return not too_early
