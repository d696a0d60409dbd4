"""ASGI middleware in front of Django. It serves streams on the event loop, and buffers everything else."""

import asyncio
import json
import logging
import string
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from games.domain import statuses, unavailable

logger = logging.getLogger(__name__)

MOST_IN_MEMORY = 1024 * 1024
PIECE_BYTES = 64 * 1024

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


class HttpError(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status, self.code, self.detail = status, code, detail


@dataclass(frozen=True)
class Front:
    """Buffers whole requests and responses, so that a slow client never ties up a Django thread."""

    site: App
    route_stream: Callable[[Scope], App | None]
    max_body: int
    body_seconds: float = 30
    # How long a client may take to read one chunk of a response before we drop it.
    piece_seconds: float = 60

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if stream := self.route_stream(scope):
            return await stream(scope, receive, send)
        try:
            body = await self._read(scope, receive)
        except HttpError as error:
            return await _refuse(scope, send, error)
        except ConnectionAbortedError:
            return None

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        with SpooledTemporaryFile(MOST_IN_MEMORY) as file:
            answer = _Answer(file)
            try:
                await self.site(_for_wsgi(scope, len(body)), replay, answer.keep)
                answer.require_whole()
            except HttpError as error:
                return await _refuse(scope, send, error)
            with suppress(TimeoutError):
                await answer.send(send, self.piece_seconds)
        return None

    async def _read(self, scope: Scope, receive: Receive) -> bytes:
        self._check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
        body = bytearray()
        try:
            async with asyncio.timeout(self.body_seconds):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    self._check_size(len(body))
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            raise HttpError(408, "timeout", "The request took too long to arrive.") from None
        raise ConnectionAbortedError

    def _check_size(self, size: int) -> None:
        if size > self.max_body:
            raise HttpError(413, "too_large", f"The request is larger than {self.max_body // 1024} KB.")


class _Answer:
    """Stores a response as fast as Django produces it, and sends it at the speed that the client reads."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.start: Message = {}
        self.error: OSError | None = None

    async def keep(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.start = message
        elif not self.error:
            try:
                self.file.write(message.get("body", b""))
                self.file.flush()
            except OSError as error:
                # Do not raise: Django's thread would wait for ever to send the rest of the response.
                self.error = error
                # Closing the file retries the failed write, so close it here, where the error is suppressed.
                with suppress(OSError):
                    self.file.close()

    def require_whole(self) -> None:
        if self.error:
            logger.error("An answer could not be buffered: %s", self.error.strerror)
            detail = unavailable.reason(self.error) or "The site could not finish its answer."
            raise HttpError(503, "unavailable", detail)

    async def send(self, send: Send, piece_seconds: float) -> None:
        size = self.file.tell()
        self.file.seek(0)
        async with asyncio.timeout(piece_seconds) as limit:
            await send(self.start)
            more = True
            while more:
                piece = self.file.read(PIECE_BYTES)
                more = self.file.tell() < size
                await send({"type": "http.response.body", "body": piece, "more_body": more})
                limit.reschedule(asyncio.get_running_loop().time() + piece_seconds)


def _for_wsgi(scope: Scope, length: int) -> Scope:
    """Adjust the request for WSGI.

    Content-Length is set, because Django reads no body without it. Headers with an underscore are dropped,
    because WSGI cannot tell a client's `X_Name` from a proxy's `X-Name`.
    """
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and name not in (b"content-length", b"transfer-encoding")
    ]
    headers.append((b"content-length", b"%d" % length))
    query = quote(scope["query_string"], safe=string.punctuation).encode()
    return scope | {"headers": headers, "query_string": query}


async def _refuse(scope: Scope, send: Send, error: HttpError) -> None:
    content_type, text = b"text/plain; charset=utf-8", error.detail
    headers = []
    if scope["path"].startswith("/api/"):
        content_type = b"application/problem+json"
        headers.append((b"access-control-allow-origin", b"*"))
        title = statuses.title(error.status)
        problem = {"type": "about:blank", "title": title, "status": error.status}
        text = json.dumps(problem | {"code": error.code, "detail": error.detail})
    headers += [(b"content-type", content_type), (b"content-length", b"%d" % len(text))]
    await send({"type": "http.response.start", "status": error.status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
