"""A table's true position, from its snapshot or its log. For services and the perspective only."""

import json
import logging
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from games.domain import missing_games
from games.domain.refusals import TableDamaged
from games.models import Entry, Table
from rules_engine import codec, records
from rules_engine.errors import RulesError
from rules_engine.protocol import Outcome
from rules_engine.referee import REASONS, Position

logger = logging.getLogger(__name__)

UNREADABLE = (RulesError, ValueError, LookupError, TypeError, AttributeError, StopIteration)


def current(table: Table, stored_length: int | None = None) -> Position:
    """The present position, from the snapshot or, if that is unusable, by replaying the log.

    A caller that has added entries but not yet saved them passes the saved log's length as `stored_length`.
    """
    missing_games.require_installed(table.game)
    if table.written and table.written[0] is table.snapshot:
        return table.written[1]
    try:
        return from_snapshot(table, stored_length)
    except UNREADABLE:
        return replayed(table, table.log_length if stored_length is None else stored_length)


def snapshot(table: Table, position: Position) -> str:
    end = position.early_end
    data = {
        "stamp": _stamp(table, table.log_length),
        "state": codec.encode(position.state),
        "left": position.left,
        "early_end": end and {"winners": end.winners, "code": end.code},
    }
    return json.dumps(data, separators=(",", ":"))


def from_snapshot(table: Table, length: int | None = None) -> Position:
    data = json.loads(table.snapshot)
    if data["stamp"] != _stamp(table, table.log_length if length is None else length):
        raise ValueError("The snapshot is out of date.")
    state = codec.decode(table.game.state_type, data["state"])
    end = data["early_end"]
    early_end = end and Outcome.of(tuple(end["winners"]), end["code"], REASONS)
    return Position(table.game, table.players, state, tuple(data["left"]), early_end)


def _stamp(table: Table, length: int) -> str:
    state_type: Any = table.game.state_type
    return f"{codec.fingerprint(state_type)}:{length}"


def replayed(table: Table, length: int) -> Position:
    """The position after the first `length` entries."""
    return after_each_entry(table, length)[-1]


def after_each_entry(table: Table, length: int) -> list[Position]:
    """The position after each of the first `length` entries, from one replay."""
    missing_games.require_installed(table.game)
    entries = list(table.entries.filter(number__lt=length).defer("events").order_by("number"))
    found: list[Position] = []
    try:
        if not 0 < len(entries) == length:
            raise LookupError("The log has a gap.")
        transitions = records.transitions(records.parse(bare_record(table, entries)))
        for entry in entries:
            unmoved = entry.kind in (Entry.Kind.NOTE, Entry.Kind.TIMEOUT)
            found.append(found[-1] if unmoved else next(transitions).position)
    except UNREADABLE as error:
        # Log only the error's type: its message could name a hidden card.
        logger.error("Table %s does not replay: %s", table.id, type(error).__name__)
        raise TableDamaged from None
    return found


def bare_record(table: Table, entries: Iterable[Entry]) -> dict[str, Any]:
    return {
        "format": records.FORMAT,
        "game": table.slug,
        "rules": table.rules,
        "players": table.players,
        "options": table.options,
        "log": [line for entry in entries for line in _record_lines(table, entry)],
    }


def _record_lines(table: Table, entry: Entry) -> Iterator[dict[str, Any]]:
    at = instant(entry.created_at)
    if entry.kind == Entry.Kind.MOVE:
        yield {"seat": entry.seats[0], "move": entry.move, "by": entry.public_by, "at": at}
    elif entry.kind == Entry.Kind.CALL_OFF:
        yield {"close": list(range(table.players)), "at": at}
    elif entry.kind not in (Entry.Kind.START, Entry.Kind.NOTE):
        yield {entry.kind: entry.seats, "at": at}
    for line in entry.chance:
        yield {"chance": line}


def instant(moment: datetime) -> str:
    """A UTC time as records write it."""
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"
