"""Small pieces of English that the games and their error messages share."""

import json
from collections.abc import Iterable

LONGEST_QUOTE = 60


def listing(items: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 card`, `2 cards`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def span(seconds: int) -> str:
    """A length of time in its two largest units: `3 days`, `1 hour 30 minutes`."""
    parts: list[str] = []
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"


def printable(text: str) -> str:
    """The text with line breaks and control codes spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """Somebody's text, cut short and made safe to print inside a message."""
    safe = printable(text[:LONGEST_QUOTE])
    return f'"{safe}{"…" if len(text) > LONGEST_QUOTE else ""}"'


def shown(value: object) -> str:
    """Any JSON value, briefly, as its writer would recognise it."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return json.dumps(value, default=str)[:LONGEST_QUOTE]
