"""A person's data as one JSON document. It has no credentials, and shows games only as they saw them."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.models import User
from games.domain.refusals import GameMissing, TableDamaged
from games.models import Table
from games.perspective import Perspective
from games.services.people import personal_data
from games.store import lookup
from rules_engine import codec

FORMAT = 1
TABLES_A_PART = 25
# The longest list of notices, chat or the like that is exported within a request.
MOST_ROWS_AT_ONCE = 2000
_TABLE = ("id", "status", "options", "clock", "rated", "created_at", "finished_at", "scores", "winners")


def export(user: User) -> Iterator[str]:
    """In parts, so that only a few tables are in memory at a time."""
    ids = table_ids(user)
    for number in range(count_parts(ids)):
        yield part(user, ids, number)


def is_large(user: User) -> bool:
    """Whether it is too much work for a request, and needs a worker."""
    return user.seats.all()[TABLES_A_PART:].exists() or personal_data.is_more_than(user, MOST_ROWS_AT_ONCE)


def table_ids(user: User) -> list[str]:
    return list(user.seats.order_by("table__created_at", "pk").values_list("table", flat=True))


def count_parts(ids: Sequence[str]) -> int:
    return max(math.ceil(len(ids) / TABLES_A_PART), 1)


def part(user: User, ids: Sequence[str], number: int) -> str:
    """A piece of the document's text, for the tables with these ids. Parts are numbered from 0."""
    text = ""
    if number == 0:
        head = {"format": FORMAT, "exported_at": timezone.now()} | personal_data.read(user)
        text = _json(head).removesuffix("}") + ', "tables": [\n'
    own = ids[number * TABLES_A_PART : (number + 1) * TABLES_A_PART]
    # The person may have left a table since the ids were listed. It keeps its place, with nothing shown.
    seated = {table.id: table for table in lookup.tables(own) if table.seat_of(user.pk)}
    text += ",\n".join(
        _json(_table(seated[table_id], user) if table_id in seated else {"id": table_id, "gone": True})
        for table_id in own
    )
    return text + (",\n" if number + 1 < count_parts(ids) else "\n]}\n")


def _json(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder)


def _table(table: Table, user: User) -> dict[str, Any]:
    seen = Perspective(table, user.pk)
    facts = {name: getattr(seen.redacted_table, name) for name in _TABLE}
    facts |= {"game": table.slug, "names": table.names, "my_seat": seen.number}
    try:
        if seen.seed_is_open:
            return facts | {"record": seen.record()}
        return facts | {
            "view": seen.view and codec.encode(seen.view),
            "queue": [choice.move for choice in seen.queue],
            "history": [asdict(step) for step in seen.history(limit=seen.step_count)],
        }
    except GameMissing:
        return facts | {"game_missing": True, "steps": seen.wordless_history()}
    except TableDamaged:
        return facts | {"damaged": True}
