"""The time zones that a person can choose from."""

from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError

DEFAULT = "UTC"
UNKNOWN = "Choose a time zone from the list."


@cache
def zone_names() -> frozenset[str]:
    # Some systems list these two files, which name no place.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(zone_names())]


def validate_zone(name: str) -> None:
    if name not in zone_names():
        raise ValidationError(UNKNOWN, code="invalid")
