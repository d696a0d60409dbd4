"""Calling an open request's Django view once, through all the middleware, on a shared pool of threads."""

import asyncio
import io
import string
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from games.streams import sse, subscriptions

T = TypeVar("T")

# Separate from the threads that serve moves, so that many spectators cannot delay a move. The database pool
# has two extra connections for these.
_threads = ThreadPoolExecutor(2, thread_name_prefix="looks")
_DROPPED_HEADERS = (b"content-length", b"if-none-match", b"if-match", b"accept-encoding")


@dataclass(frozen=True, slots=True)
class ViewResponse:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    @property
    def is_stream(self) -> bool:
        content_type = dict(self.headers).get(b"content-type", b"")
        return self.status == 200 and content_type.startswith(sse.MEDIA_TYPE.encode())


async def on_thread(function: Callable[..., T], *args: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, function, *args)


def call_view(scope: dict[str, Any], hold: subscriptions.Subscription) -> ViewResponse:
    """`hold` is the request's subscription. The argument keeps the name that it was released with."""
    started: list[Any] = []
    response = _handler()(
        _environ(scope) | {subscriptions.META_KEY: hold}, lambda *start: started.extend(start)
    )
    try:
        headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in started[1]]
        return ViewResponse(response.status_code, headers, b"".join(response))
    finally:
        # Closing the response returns the database connection to the pool.
        response.close()


@cache
def _handler() -> Any:
    return WSGIHandler()


def _environ(scope: dict[str, Any]) -> dict[str, Any]:
    # Drop headers with underscores: WSGI would let a client's `X_Name` pass for a proxy's `X-Name`.
    headers = [pair for pair in scope["headers"] if b"_" not in pair[0] and pair[0] not in _DROPPED_HEADERS]
    query = quote(scope["query_string"], safe=string.punctuation).encode()
    cleaned: Any = scope | {"headers": headers, "query_string": query}
    no_body: Any = io.BytesIO()
    return dict(build_environ(cleaned, no_body))
