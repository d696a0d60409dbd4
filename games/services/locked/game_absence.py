"""A running table waits while its game is not installed, and goes on when it is back.

Meanwhile it awaits no seat. So it has no clock, no bot's move and no turn to remind anyone of.
"""

from games.domain import missing_games
from games.domain.table_events import TableGameReturned
from games.models import Seat, Table
from games.services.locked import autoplay, log, turns
from games.services.locked.change import Change


def follow_game(change: Change) -> bool:
    """Stops or restarts a running table, as its game requires. Returns whether play goes on."""
    if missing_games.is_missing(change.table.game):
        for seat in change.seats:
            # With the deadline cleared first, the turn later gets back all the time that it began with.
            seat.awaited, seat.deadline = False, None
            turns.start_turn(change, seat)
        return False
    if not any(seat.awaited for seat in change.seats):
        _restart(change)
    for seat in change.seats:
        if not seat.awaited:
            seat.clock_due_at = None
    return change.table.status == Table.Status.PLAYING


def _restart(change: Change) -> None:
    log.note(change, TableGameReturned())
    for seat in change.seats:
        # Not `follow_position`, which would give new prompts for the same decisions.
        seat.awaited = seat.number in change.position.waiting_on
        seat.rounds_owed = list(change.position.rounds_awaiting(seat.number))
        turns.start_turn(change, seat)
    # An account that was deleted meanwhile could not resign then.
    for seat in change.seats:
        if seat.user_id is None and not seat.bot and not seat.left and not change.position.over:
            log.leave(change, [seat], Seat.Left.RESIGNED)
    autoplay.open_new_turns(change)
