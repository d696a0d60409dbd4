"""The wire format of server-sent events."""

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE = b": keep-alive\n\n"
# The first thing on a stream: how many milliseconds a client should wait before it reconnects.
OPENING = b"retry: 1000\n\n"


def is_wanted(accept: str) -> bool:
    return MEDIA_TYPE in accept.lower()


def frame(event: str, data: str, cursor: str = "") -> str:
    """`data` is one line."""
    return (f"id: {cursor}\n" if cursor else "") + f"event: {event}\ndata: {data}\n\n"
