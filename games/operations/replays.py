"""What a table's rows should hold, worked out from its seed and the moves in its log."""

from dataclasses import dataclass, field
from typing import Any

from games.domain import round_results, table_events
from games.domain.table_events import TableEvent, TableFinished
from games.models import Entry, Seat, Table
from games.services.locked import log, turns
from games.store import positions
from rules_engine import chance, codec, referee
from rules_engine.protocol import to_all
from rules_engine.referee import Position, Transition

_LEAVING: dict[str, str] = {Entry.Kind.RESIGN: Seat.Left.RESIGNED, Entry.Kind.FORFEIT: Seat.Left.FORFEITED}
# These events come from the site and not from the rules, so a replay copies them from the log.
_SAID = {codec.type_name(kind) for kind in TableEvent.__subclasses__() if kind is not TableFinished}


class BrokenLog(Exception):
    """Its message names an entry, and never what the entry holds."""


@dataclass
class Replay:
    position: Position
    # The columns of the table, of each seat and of each entry.
    table: dict[str, Any] = field(default_factory=dict)
    seats: list[dict[str, Any]] = field(default_factory=list)
    entries: list[dict[str, Any]] = field(default_factory=list)


def require_whole(table: Table, entries: list[Entry]) -> None:
    if [entry.number for entry in entries] != list(range(max(len(entries), table.log_length, 1))):
        raise BrokenLog("the log has lost entries")


def replay(table: Table, entries: list[Entry]) -> Replay:
    require_whole(table, entries)
    seats: list[dict[str, Any]] = [
        {"awaited": False, "prompt_number": 0, "left": ""} for _ in range(table.players)
    ]
    found: Replay | None = None
    drawn = 0
    results: round_results.Stored = {}
    for entry in entries:
        try:
            dice = chance.SeededChance(log.table_key(table), drawn)
            after = _apply(table, found.position if found else None, entry, dice)
            found = found or Replay(after.position, seats=seats)
            found.position = after.position
            found.entries.append(_told(table, entry, after))
            _follow(seats, entry, after.position)
            if table.day:
                results = round_results.noted(results, after.position.rounds, entry.created_at)
        except positions.UNREADABLE:
            raise BrokenLog(f"entry {entry.number} does not replay") from None
        if list(dice.lines) != entry.chance:
            raise BrokenLog(f"the chance results of entry {entry.number} do not follow from the seed")
        drawn += len(dice.lines)
    assert found
    caller = next((n for entry in entries if entry.kind == Entry.Kind.CALL_OFF for n in entry.seats), None)
    found.table = _columns(found) | {"chance_drawn": drawn, "called_off_by": caller, "round_results": results}
    return found


def _apply(table: Table, before: Position | None, entry: Entry, dice: chance.SeededChance) -> Transition:
    if (before is None) != (entry.kind == Entry.Kind.START):
        raise ValueError("A log starts once.")
    if before is None:
        return referee.start(table.game, table.players, table.options, dice)
    if entry.kind == Entry.Kind.MOVE:
        return referee.play(before, entry.seats[0], entry.move, dice)
    if entry.kind in _LEAVING:
        return referee.leave(before, entry.seats, dice)
    if entry.kind == Entry.Kind.CLOSE:
        return referee.close(before, entry.seats)
    if entry.kind == Entry.Kind.CALL_OFF:
        return referee.call_off(before)
    return Transition(before)


def _told(table: Table, entry: Entry, after: Transition) -> dict[str, Any]:
    told = list(after.events)
    if (outcome := after.position.outcome) and entry.kind not in (Entry.Kind.NOTE, Entry.Kind.TIMEOUT):
        told.append(to_all(TableFinished.of(outcome)))
    stored = entry.events if isinstance(entry.events, list) else []
    said = [event for event in stored if isinstance(event, dict) and event.get("type") in _SAID]
    events = [*said, *map(table_events.stored, told)]
    reached = [
        any(event["audience"] is None or viewer in event["audience"] for event in events)
        for viewer in (*range(table.players), None)
    ]
    return {"events": events, "audience": sum(shown << index for index, shown in enumerate(reached))}


def _follow(seats: list[dict[str, Any]], entry: Entry, position: Position) -> None:
    for number, seat in enumerate(seats):
        awaited = number in position.waiting_on
        moved = turns.spends_prompt(entry) and number in entry.seats
        seat["prompt_number"] += moved or (awaited and not seat["awaited"])
        seat["awaited"] = awaited
        if entry.kind in _LEAVING and number in entry.seats:
            seat["left"] = _LEAVING[entry.kind]


def _columns(found: Replay) -> dict[str, Any]:
    position = found.position
    viewers = range(position.players + 1)
    return {
        "status": Table.Status.FINISHED if position.over else Table.Status.PLAYING,
        "log_length": len(found.entries),
        "steps_shown": [sum(entry["audience"] >> index & 1 for entry in found.entries) for index in viewers],
        "scores": list(position.scores),
        "winners": list(position.winners),
        "ending": (position.outcome.code or position.outcome.reason) if position.outcome else "",
    }
