"""Reading a request's body: one JSON object, of bounded depth, that any database can store."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.domain.refusals import Invalid

DEEPEST = 8


class BodyParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            body = json.loads(stream.read(), parse_constant=_refuse_constant)
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise Invalid("body", f"The body is not JSON: {error}") from None
        if not isinstance(body, dict):
            raise Invalid("body", "The body must be a JSON object.")
        for field, value in body.items():
            _check_text(field, "body")
            _check(value, field[:60], depth=1)
        return body


class AlwaysJson(BaseContentNegotiation):
    """JSON in and out whatever the headers say, so that a bare `curl -d` works."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _too_deep() -> Invalid:
    return Invalid("body", f"The body is nested more than {DEEPEST} levels deep.")


def _check(value: object, field: str, depth: int) -> None:
    if isinstance(value, str):
        _check_text(value, field)
    elif isinstance(value, list | dict):
        if depth >= DEEPEST:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, field, depth + 1)


def _check_text(text: str, field: str) -> None:
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise Invalid(field, "Text may not hold a NUL or half of a surrogate pair.")
