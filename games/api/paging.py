"""Lists as `{"results": […], "next": URL}`, paged by cursor."""

import base64
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Generic, TypedDict, TypeVar

from django.conf import settings
from django.db.models import AutoField, Q, QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from games.domain.refusals import Invalid, NotFound
from games.store import lookup

Item = TypeVar("Item")


class Page(TypedDict, Generic[Item]):
    results: list[Item]
    next: Annotated[str | None, "The address of the next page, or null on the last."]


def page(request: Request, results: Sequence[Any], cursor: str | None = None, **more: str) -> Response:
    """`more` goes into the address of the next page, beside the cursor."""
    following = None
    if cursor is not None:
        query = request.query_params.copy()
        for name, value in {"cursor": cursor, **more}.items():
            query[name] = value
        following = f"{settings.KINGPOST_SITE_URL}{request.path}?{query.urlencode()}"
    return Response({"results": results, "next": following})


def table_ids(
    rows: QuerySet[Any], order: str, key: str, cursor: str, limit: int
) -> tuple[list[str], str | None]:
    """A page of table ids (the field `key`), sorted by the time `order`, and the cursor of the next page."""
    time = order.lstrip("-")
    if cursor:
        moment, last_id = _read(cursor)
        beyond = Q(**{f"{time}__{'lt' if order.startswith('-') else 'gt'}": moment})
        rows = rows.filter(beyond | Q(**{time: moment, f"{key}__gt": last_id}))
    found = list(rows.order_by(order, key).values_list(time, key)[: limit + 1])
    following = _write(*found[limit - 1]) if len(found) > limit else None
    return [table_id for _, table_id in found[:limit]], following


def by_key(rows: QuerySet[Any], order: str, cursor: str, limit: int) -> tuple[list[Any], str | None]:
    """A page of rows sorted by "pk" or "-pk", and the cursor of the next page."""
    if cursor:
        numbered = isinstance(rows.model._meta.pk, AutoField)
        if not re.fullmatch(r"[0-9]{1,18}" if numbered else r"[a-z0-9]{1,32}", cursor):
            raise Invalid("cursor", "That is not a cursor of this list. Follow `next`.")
        rows = rows.filter(**{"pk__lt" if order.startswith("-") else "pk__gt": cursor})
    found = list(rows.order_by(order)[: limit + 1])
    return found[:limit], str(found[limit - 1].pk) if len(found) > limit else None


def _write(moment: datetime, table_id: str) -> str:
    return base64.urlsafe_b64encode(f"{moment:%Y-%m-%dT%H:%M:%S.%f} {table_id}".encode()).decode()


def _read(cursor: str) -> tuple[datetime, str]:
    try:
        moment, table_id = base64.urlsafe_b64decode(cursor).decode().split(" ")
        return datetime.strptime(f"{moment}Z", "%Y-%m-%dT%H:%M:%S.%f%z"), lookup.checked_id(table_id)
    except (ValueError, NotFound):
        raise Invalid("cursor", "That is not a cursor of this list. Follow `next`.") from None
