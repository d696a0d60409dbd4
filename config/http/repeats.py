"""Makes a form that was sent twice wait for its first answer on the event loop, where it holds no thread."""

import asyncio
from dataclasses import dataclass

from config.http.front import App, Message, Receive, Scope, Send
from games.web.forms import STILL_RUNNING_HEADER

_STILL_RUNNING = STILL_RUNNING_HEADER.lower().encode()


@dataclass(frozen=True)
class WaitForFirstAnswer:
    """Goes inside the front, whose `receive` gives the whole body as often as it is asked."""

    site: App
    # Few and growing, so that a heap of repeats makes little work.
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
