"""Filtering an OAuth request's parameters before allauth sees them."""

from collections.abc import Iterable

from django.http import QueryDict

MAX_LENGTH = 1000


class BadParameter(Exception):
    """The message is for the app's author."""


def known(sent: QueryDict, names: Iterable[str]) -> QueryDict:
    """Drops the other parameters, as RFC 6749 asks. allauth would act on those of OpenID Connect."""
    kept = QueryDict(mutable=True)
    for name in names:
        values = sent.getlist(name)
        if len(values) > 1:
            raise BadParameter(f"{name} was sent more than once.")
        if values and values[0]:
            value = values[0]
            if len(value) > MAX_LENGTH or not (value.isascii() and value.isprintable()):
                raise BadParameter(f"{name} must be printable ASCII, of at most {MAX_LENGTH} characters.")
            kept[name] = value
    return kept
