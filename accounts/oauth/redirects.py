"""Where an app may have people sent back to."""

import re
from urllib.parse import urlencode, urlsplit

from django.core.exceptions import ValidationError

MAX_LENGTH = 300

_LOOPBACK = re.compile(r"http://(127\.0\.0\.1|\[::1\]|localhost)(?::[0-9]{1,5})?(?=[/?]|$)")
_WEB = re.compile(r"https://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(?::[0-9]{1,5})?(?=[/?]|$)")
# RFC 8252: a native app's scheme is a domain name in reverse, which rules out `javascript:` and its like.
_NATIVE = re.compile(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)+:/(/[a-z0-9.-]+(?=[/?]|$)|(?!/))")
_REST = re.compile(r"([A-Za-z0-9._~/?=&:@+,-]|%[0-9A-Fa-f]{2})*")


def validate(uri: str) -> None:
    if len(uri) > MAX_LENGTH:
        raise ValidationError(f"A redirect URI has at most {MAX_LENGTH} characters.")
    start = _LOOPBACK.match(uri) or _WEB.match(uri) or _NATIVE.match(uri)
    if start is None:
        raise ValidationError(
            f"“{uri}” must begin like https://app.example.org/, http://127.0.0.1/ or org.example.app:/, "
            "in lower case and with no wildcard or user name."
        )
    if not _REST.fullmatch(uri, start.end()):
        raise ValidationError(f"“{uri}” must have no fragment, wildcard, space or unescaped character.")
    try:
        _ = urlsplit(uri).port
    except ValueError:
        raise ValidationError(f"“{uri}” has an impossible port.") from None


def is_registered(uri: str, registered: list[str]) -> bool:
    """An exact match, but for a loopback port, which a native app cannot know beforehand."""
    return _without_loopback_port(uri) in map(_without_loopback_port, registered)


def as_stored(uri: str) -> str:
    """allauth lets `localhost` use any port only if it was registered with none."""
    return _without_loopback_port(uri) if uri.startswith("http://localhost:") else uri


def with_answer(uri: str, answer: dict[str, str]) -> str:
    """A redirect URI may have a query of its own, but never a fragment."""
    return f"{uri}{'&' if '?' in uri else '?'}{urlencode(answer)}"


def destination(uri: str) -> str:
    """The place in words, for the person who is asked to consent."""
    return (urlsplit(uri).hostname or "") if _WEB.match(uri) else "a program on this device"


def _without_loopback_port(uri: str) -> str:
    start = _LOOPBACK.match(uri)
    return f"http://{start[1]}{uri[start.end() :]}" if start else uri
