"""Typed readers for environment variables. Each refuses a wrong value with a message that names it."""

import ipaddress
import math
import os
import re
from urllib.parse import SplitResult, urlsplit


class StartError(Exception):
    """Kingpost cannot start, for a reason that the operator can mend. Shown without a traceback."""


def text(name: str, default: str = "") -> str:
    """The variable's value. An empty one counts as unset, as Compose and systemd files often leave it."""
    return os.environ.get(name, "").strip() or default


def seconds(name: str, default: float, *, least: float = 0, most: float = 365 * 86400) -> float:
    value = text(name, str(default))
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise StartError(f"{name} must be a number of seconds from {least} to {most}, not {value!r}.")
    return number


def whole_number(name: str, default: int, *, least: int = 1, most: int = 10**9) -> int:
    value = text(name, str(default))
    if not (re.fullmatch(r"[0-9]{1,18}", value) and least <= int(value) <= most):
        raise StartError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def rate(name: str, default: str) -> str:
    value = text(name, default)
    if not re.fullmatch(r"[1-9][0-9]{0,11}/(s|sec|second|m|min|minute|h|hour|d|day)", value):
        raise StartError(f"{name} must be a count per sec, min, hour or day, as in {default}, not {value!r}.")
    return value


def networks(name: str, default: str) -> list[str]:
    value = text(name, default)
    try:
        return [str(ipaddress.ip_network(item.strip())) for item in value.split(",")]
    except ValueError:
        raise StartError(
            f"{name} must list IP addresses or networks, as in ::1,10.0.0.0/8, not {value!r}."
        ) from None


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    """The variable as a URL, or None if it is unset. An error never repeats it: it may hold a password."""
    value = text(name)
    if not value:
        return None
    try:
        parts = urlsplit(value)
        if parts.scheme in schemes and "://" in value and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise StartError(f"{name} must be a URL like {example} (its scheme may be {', '.join(schemes)}).")
