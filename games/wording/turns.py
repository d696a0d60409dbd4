"""Whose turn it is at a table, in words for one reader."""

from games.domain import missing_games
from games.models.redacted import AnySeat, AnyTable
from rules_engine.sentences import Addressed, say_of_group


def status(table: AnyTable, reader: AnySeat | None, my_turn: bool) -> str:
    """It is a heading, so it has no full stop."""
    if missing_games.is_missing(table.game):
        return "Waiting: this game is not installed at the moment"
    if my_turn:
        return "Your turn"
    names = Addressed(table.names, reader.number if reader else None)
    awaited = [seat.number for seat in table.all_seats if seat.awaited]
    if not awaited:
        return "About to go on"
    # An awaited reader whose turn it is not has a stand-in playing for them.
    you, with_you = "Waiting for your stand-in", "Waiting for {names}, and for your stand-in"
    return say_of_group(names, awaited, you, with_you, "Waiting for {names}")
