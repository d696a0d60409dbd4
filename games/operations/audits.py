"""Comparing a table with a replay of its log, and repairing it.

A reported fault names a column but never its value, which could be secret.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.domain import missing_games, table_events
from games.models import Entry, Seat, Table
from games.operations import database, replays
from games.operations.replays import BrokenLog, Replay
from games.services.locked import autoplay, turns
from games.services.locked.change import Change, changing
from games.services.opening import plans
from games.store import positions
from rules_engine import codec


@dataclass(frozen=True)
class Audit:
    faults: tuple[str, ...] = ()
    repairable: bool = True
    # The slug of its game, if that is not installed, so that the log could not be replayed.
    missing_game: str = ""


def audit(table_id: str) -> Audit:
    """Takes no lock, so it is safe while people play."""
    try:
        with database.one_moment():
            table = Table.objects.get(pk=table_id)
            entries = list(table.entries.order_by("number"))
            numbers = [seat.number for seat in table.all_seats]
        if numbers != list(range(table.players)):
            raise BrokenLog("seats are missing")
        if not entries and not table.started_at and not table.log_length:
            stuck = table.status == Table.Status.WAITING and table.expires_at is None
            return Audit(("it waits with no expiry",) if stuck else ())
        if missing_games.is_missing(table.game):
            replays.require_whole(table, entries)
            return Audit(missing_game=table.slug)
        return Audit(tuple(_faults(table, entries, replays.replay(table, entries))))
    except BrokenLog as error:
        return Audit((str(error),), repairable=False)
    except positions.UNREADABLE as error:
        return Audit((f"its rows cannot be read ({type(error).__name__})",), repairable=False)


def _faults(table: Table, entries: list[Entry], wanted: Replay) -> Iterator[str]:
    yield from (f"{name} differs from the log" for name in _differing(table, wanted.table))
    if not _snapshot_is_sound(table, wanted):
        yield "the snapshot differs from the log"
    for seat, columns in zip(table.all_seats, wanted.seats, strict=True):
        yield from (f"seat {seat.number}: {name} differs from the log" for name in _differing(seat, columns))
        if _lacks_work(table, seat):
            yield f"seat {seat.number} is awaited, but no work is due for it"
        if not seat.awaited and (seat.deadline or seat.move_due_at or seat.clock_due_at):
            yield f"seat {seat.number} is not awaited, but work is due for it"
    if wrong := [entry.number for entry, _ in _wrong_entries(table, entries, wanted)]:
        yield f"events differ from the log in {len(wrong)} of its entries, from entry {wrong[0]}"


def _differing(row: object, columns: dict[str, Any]) -> list[str]:
    return [name for name, value in columns.items() if getattr(row, name) != value]


def _snapshot_is_sound(table: Table, wanted: Replay) -> bool:
    """An empty snapshot, or one in an older version's format, is no fault: it is never used."""
    if not table.snapshot:
        return True
    try:
        stored, fresh = json.loads(table.snapshot), json.loads(positions.snapshot(table, wanted.position))
        older = stored["stamp"].partition(":")[0] != fresh["stamp"].partition(":")[0]
        return bool(older or stored == fresh)
    except positions.UNREADABLE:
        return False


def _lacks_work(table: Table, seat: Seat) -> bool:
    if not seat.awaited:
        return False
    if seat.bot_level:
        return seat.move_due_at is None
    if turns.is_unrated_solo(table):
        return False
    if table.clock:
        return seat.deadline is None or seat.clock_due_at is None
    return seat.clock_due_at is None and not seat.warnings_given


def _wrong_entries(
    table: Table, entries: list[Entry], wanted: Replay
) -> Iterator[tuple[Entry, dict[str, Any]]]:
    for entry, columns in zip(entries, wanted.entries, strict=True):
        same = entry.events == columns["events"] or _read(table, entry.events) == _read(
            table, columns["events"]
        )
        if not same or entry.audience != columns["audience"]:
            yield entry, columns


def _read(table: Table, events: Any) -> list[Any] | None:
    """Decodes events for comparison, so that a field that older versions lacked gets its default."""
    kinds = table_events.event_types(table.game)
    try:
        return [(event["audience"], codec.decode(kinds[event["type"]], event["data"])) for event in events]
    except positions.UNREADABLE:
        return None


def repair(table_id: str) -> None:
    """Rewrites what follows from the log, for a table whose audit is repairable. No move is touched."""
    with changing(table_id) as change:
        table = change.table
        entries = list(table.entries.order_by("number"))
        table.fault = ""
        if not entries:
            if table.status == Table.Status.WAITING:
                table.expires_at = table.expires_at or change.now + plans.WAITS_FOR
            return
        wanted = replays.replay(table, entries)
        for entry, columns in _wrong_entries(table, entries, wanted):
            Entry.objects.filter(pk=entry.pk).update(**columns)
        vars(table).update(wanted.table)
        table.started_at = table.started_at or entries[0].created_at
        table.finished_at = (table.finished_at or entries[-1].created_at) if wanted.position.over else None
        table.snapshot = positions.snapshot(table, wanted.position)
        change.position = wanted.position
        for seat, columns in zip(change.seats, wanted.seats, strict=True):
            _repair_seat(change, seat, columns)
        autoplay.open_new_turns(change)


def _repair_seat(change: Change, seat: Seat, columns: dict[str, Any]) -> None:
    vars(seat).update(columns)
    # A turn that had no work scheduled starts again, with its full time and a new notice.
    if not seat.awaited or _lacks_work(change.table, seat):
        seat.deadline = None
        turns.start_turn(change, seat)
