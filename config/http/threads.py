"""Runs Django, a WSGI app, on a pool of threads."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from config.http.front import Message, Receive, Scope, Send

# Keeps a large download from gathering in memory.
MOST_PIECES_HELD = 16


class OnThreads:
    """Must be wrapped by `Front`, which gives the whole request at once and takes the answer at once.

    So an ordinary request visits its thread once. A general adapter waits for the event loop at each read
    and write, and each wait is a switch between threads.
    """

    def __init__(self, site: Callable[..., Any], threads: int) -> None:
        self.site = site
        self.pool = ThreadPoolExecutor(threads, "django")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        environ = build_environ(scope, BytesIO((await receive())["body"]))  # type: ignore[arg-type]
        held: list[Message] = []

        async def hand_over() -> None:
            while held:
                await send(held.pop(0))

        def start(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
            held.append({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        def respond() -> None:
            with closing(self.site(environ, start)) as pieces:
                for piece in pieces:
                    held.append({"type": "http.response.body", "body": piece, "more_body": True})
                    if len(held) >= MOST_PIECES_HELD:
                        asyncio.run_coroutine_threadsafe(hand_over(), loop).result()
            held.append({"type": "http.response.body", "body": b""})

        await loop.run_in_executor(self.pool, contextvars.copy_context().run, respond)
        await hand_over()
