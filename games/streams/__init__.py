"""Requests that stay open: server-sent events and long polls.

They are served as bare ASGI, so that they use no thread or database connection while they wait. Whenever
something may have changed, the request's ordinary Django view is called again. Only that view decides who may
see what.
"""

import re

from games.streams import serving, sse
from games.streams.serving import App, Message

_API_EVENTS = re.compile(r"/api/v1/(tables/[^/]+/)?events/")
_PAGE_STREAM = re.compile(r"/tables/[^/]+/stream/")


def route(scope: Message) -> App | None:
    """The app for a request that stays open, or None for Django to answer it."""
    if scope["type"] != "http" or scope["method"] != "GET":
        return None
    if _API_EVENTS.fullmatch(scope["path"]):
        accept = dict(scope["headers"]).get(b"accept", b"").decode("latin-1")
        return serving.serve if sse.is_wanted(accept) or b"wait=" in scope["query_string"] else None
    return serving.serve if _PAGE_STREAM.fullmatch(scope["path"]) else None
