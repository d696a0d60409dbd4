"""Requests that stay open. They are served as bare ASGI, so that they hold no thread or connection."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]


def route(scope: Message) -> App | None:
    """The app for a request that stays open, or None for Django to answer it."""
    return None
