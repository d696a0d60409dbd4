"""What a suspension does at a person's tables. Unlike a deletion, it can be undone."""

from accounts.models import User
from games.domain.table_events import TableSeatSuspended
from games.models import Entry, Seat, Table
from games.services.locked import log, turns
from games.services.locked.change import changing
from games.services.opening import lobby
from games.services.people import deactivation


def clear_tables(user: User) -> None:
    """Leaves no table waiting for a suspended account or its bot accounts. It is safe to run again."""
    # Waiting tables come first, as one of them may have been starting.
    for table_id in deactivation.tables_of(user, Table.Status.WAITING).values_list("pk", flat=True):
        lobby.remove_unwelcome(table_id)
    accounts = set(deactivation.with_bots(user).values_list("pk", flat=True))
    for table_id in deactivation.tables_of(user, Table.Status.PLAYING).values_list("pk", flat=True):
        _call_stand_ins(table_id, accounts)


def _call_stand_ins(table_id: str, accounts: set[int]) -> None:
    with changing(table_id) as change:
        if change.table.status != Table.Status.PLAYING:
            return
        for seat in change.seats:
            if seat.user_id in accounts and not seat.left and seat.stand_in != Seat.StandIn.HOLDING:
                seat.stand_in = Seat.StandIn.HOLDING
                log.note(change, TableSeatSuspended(seat.number), Entry.Kind.TIMEOUT, [seat.number])
                turns.start_turn(change, seat)
        log.close_if_deserted(change)
