"""The moves that the site will make for a seat now. The autoplay and the pages both ask here."""

from games.domain import requested_moves
from games.models import Seat, Table
from games.store import organisers
from rules_engine.referee import Position


def is_unwatched(seat: Seat) -> bool:
    """Whether nobody else can see when this seat moves."""
    table = seat.table
    others_are_bots = all(other.bot or other.number == seat.number for other in table.all_seats)
    alone = table.visibility == Table.Visibility.PRIVATE and others_are_bots
    return alone and not organisers.is_hosted(table.id)


def by_round(position: Position, seat: Seat) -> dict[int | None, str]:
    """The queued or only move in each round that awaits the seat, leaving out those that have none.

    A person takes a match's rounds in one sitting. So a card played while their other rounds wait would be
    known to be forced, and an only move waits for every round that is as urgent as its own.
    """
    found = requested_moves.by_round(position, seat.number, seat.queue, seat.wants_only_move_played)
    by_hand = set(requested_moves.awaiting(position, seat.number)) - found.keys()
    if not (by_hand and found) or is_unwatched(seat):
        return found
    may_go = seat.rounds_owed if by_hand.isdisjoint(seat.rounds_owed) else []
    return {number: move for number, move in found.items() if move in seat.queue or number in may_go}
