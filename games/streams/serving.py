"""Keeping one request open: a long poll until it has news, or a stream until either side ends it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from games.streams import django_view, hub, sse, subscriptions
from games.streams.django_view import ViewResponse

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

KEEP_ALIVE_SECONDS = 15
_STREAM_HEADERS = {b"cache-control": b"private, no-store, no-transform", b"x-accel-buffering": b"no"}


async def serve(scope: Message, receive: Receive, send: Send) -> None:
    await _OpenRequest(scope, receive, send).serve()


class _OpenRequest:
    def __init__(self, scope: Message, receive: Receive, send: Send) -> None:
        self.scope, self.receive, self.send = scope, receive, send
        self.hub = hub.running()
        self.woken = asyncio.Event()
        self.subscription = subscriptions.Subscription(wake=self.woken.set)
        self.gone = False
        self.streaming = False

    async def serve(self) -> None:
        watcher = asyncio.create_task(self._watch_connection())
        try:
            answer = await self._first_answer()
            if answer.is_stream:
                await self._stream(answer)
            else:
                await self._start(answer.status, answer.headers)
                await self._write(answer.body, more=False)
        finally:
            watcher.cancel()
            subscriptions.release(self.subscription)

    async def _first_answer(self) -> ViewResponse:
        clock = asyncio.get_running_loop().time
        began = clock()
        answer = await django_view.on_thread(django_view.call_view, self.scope, self.subscription)
        while self.subscription.wait and await self._sleep(began + self.subscription.wait - clock()):
            answer = await self._call_view_again() or answer
        return answer

    async def _stream(self, answer: ViewResponse) -> None:
        replaced = (b"content-length", b"etag", *_STREAM_HEADERS)
        headers = [pair for pair in answer.headers if pair[0] not in replaced]
        await self._start(200, [*headers, *_STREAM_HEADERS.items()])
        await self._write(sse.OPENING)
        self.streaming = True
        while answer.status == 200:
            if answer.body:
                await self._write(answer.body)
            if not self.subscription.more:
                await self._sleep(self.subscription.recheck)
            if (latest := await self._call_view_again()) is None:
                break
            answer = latest
        # If the view refused, the client gets the reason when it reconnects.
        self.streaming = False
        await self._write(b"", more=False)

    async def _watch_connection(self) -> None:
        """Detects that the client has left, and sends a stream's keep-alives.

        This is a separate task so that calling the view never changes their timing, which could reveal that a
        secret move was made.
        """
        while not self.gone:
            try:
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    self.gone = (await self.receive())["type"] == "http.disconnect"
            except TimeoutError:
                if self.streaming:
                    await self._write(sse.KEEP_ALIVE)
        self.woken.set()

    @property
    def _over(self) -> bool:
        return self.gone or self.hub.closing

    async def _call_view_again(self) -> ViewResponse | None:
        """Calls the view again, or returns None if the request is over.

        That is checked again on the thread, because thousands of calls can be queued for one.
        """
        if self._over:
            return None
        self.woken.clear()
        self.subscription.wait, self.subscription.more = 0, False
        return await django_view.on_thread(
            lambda: None if self._over else django_view.call_view(self.scope, self.subscription)
        )

    async def _sleep(self, seconds: float) -> bool:
        """Whether something woke it before the time was up."""
        if seconds > 0 and not self._over:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await self.woken.wait()
        return False

    async def _start(self, status: int, headers: list[tuple[bytes, bytes]]) -> None:
        await self.send({"type": "http.response.start", "status": status, "headers": headers})

    async def _write(self, body: bytes, more: bool = True) -> None:
        await self.send({"type": "http.response.body", "body": body, "more_body": more})
