"""Every error as RFC 9457 `application/problem+json`, with a stable `code`."""

import logging
from typing import Annotated, Any, NotRequired, TypedDict

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException, ValidationError

from games.domain import statuses, unavailable
from games.domain.refusals import Invalid, Refusal, Throttled

logger = logging.getLogger(__name__)

CODES = {401: "not_authenticated", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}
MEDIA_TYPE = "application/problem+json"
NO_DATABASE = unavailable.NO_DATABASE


class Problem(TypedDict):
    """An error, as RFC 9457 has it."""

    type: str
    title: str
    status: int
    code: Annotated[str, "What went wrong, for programs. A code never changes its meaning."]
    detail: Annotated[str, "What went wrong, in words that a player could read."]
    field: NotRequired[Annotated[str, "With `invalid`, the field at fault."]]


def body(status: int, code: str, detail: str) -> dict[str, Any]:
    title = statuses.title(status)
    return {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}


def problem(status: int, code: str, detail: str, **more: Any) -> HttpResponse:
    return JsonResponse(body(status, code, detail) | more, status=status, content_type=MEDIA_TYPE)


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if isinstance(error, ValidationError):
        error = Invalid(*_first_fault(error.detail))
    match error:
        case Invalid():
            return problem(error.status, error.code, f"{error.field}: {error.detail}", field=error.field)
        case Throttled():
            return _with(problem(error.status, error.code, error.detail), "Retry-After", error.retry_after)
        case Refusal():
            return problem(error.status, error.code, error.detail)
        case APIException(status_code=status):
            answer = problem(status, CODES.get(status, "invalid"), str(error.detail))
            return _with(answer, "WWW-Authenticate", "Bearer") if status == 401 else answer
        case RequestDataTooBig() | TooManyFieldsSent():
            return problem(413, "too_large", "The request is too large.")
        case _ if reason := unavailable.reason(error):
            logger.error("A request failed with %s. %s", type(error).__name__, reason)
            return _with(problem(503, "unavailable", reason), "Retry-After", 1)
    return None


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return problem(404, "not_found", "The API has no such route. Routes end with a slash; see /api/docs/.")


def _with(answer: HttpResponse, header: str, value: str | int) -> HttpResponse:
    answer[header] = value
    return answer


def _first_fault(detail: Any, path: tuple[str, ...] = ()) -> tuple[str, str]:
    """Returns the first invalid top-level field, and its message with the path to any nested field."""
    if isinstance(detail, str):
        where = f" (at {'.'.join(path)})" if len(path) > 1 else ""
        return (path[0] if path else "body"), f"{detail}{where}"
    key, inner = next(
        (k, v) for k, v in (detail.items() if isinstance(detail, dict) else enumerate(detail)) if v
    )
    unnamed = (isinstance(inner, str) and isinstance(key, int)) or key == "non_field_errors"
    return _first_fault(inner, path if unnamed else (*path, str(key)))
