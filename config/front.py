"""The ASGI front: streams stay on the event loop; other requests are read whole, then handed on."""

import asyncio
import json
import string
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from games import statuses

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


class Refusal(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status, self.code, self.detail = status, code, detail


@dataclass(frozen=True)
class Front:
    """Reading bodies here means that no slow or huge upload ever holds one of Django's few threads."""

    site: App
    route_stream: Callable[[Scope], App | None]
    max_body: int
    body_seconds: float = 30

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if stream := self.route_stream(scope):
            return await stream(scope, receive, send)
        try:
            body = await self._read(scope, receive)
        except Refusal as refusal:
            return await _refuse(scope, send, refusal)
        except ConnectionAbortedError:
            return None

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        try:
            return await self.site(_for_wsgi(scope, len(body)), replay, send)
        except Refusal as refusal:
            return await _refuse(scope, send, refusal)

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
            raise Refusal(408, "timeout", "The request took too long to arrive.") from None
        raise ConnectionAbortedError

    def _check_size(self, size: int) -> None:
        if size > self.max_body:
            raise Refusal(413, "too_large", f"The request is larger than {self.max_body // 1024} KB.")


def _for_wsgi(scope: Scope, length: int) -> Scope:
    """Django reads no body without a length, and WSGI would let `X_Name` pass for a proxy's `X-Name`."""
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and name not in (b"content-length", b"transfer-encoding")
    ]
    headers.append((b"content-length", b"%d" % length))
    query = quote(scope["query_string"], safe=string.punctuation).encode()
    return scope | {"headers": headers, "query_string": query}


async def _refuse(scope: Scope, send: Send, refusal: Refusal) -> None:
    content_type, text = b"text/plain; charset=utf-8", refusal.detail
    headers = []
    if scope["path"].startswith("/api/"):
        content_type = b"application/problem+json"
        headers.append((b"access-control-allow-origin", b"*"))
        title = statuses.title(refusal.status)
        problem = {"type": "about:blank", "title": title, "status": refusal.status}
        text = json.dumps(problem | {"code": refusal.code, "detail": refusal.detail})
    headers += [(b"content-type", content_type), (b"content-length", b"%d" % len(text))]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
