"""Playing again: the same people and terms, a new seed, and everyone one seat further round."""

from accounts.models import User
from games import lookup
from games.models import Seat, Table
from games.services import lobby, turns
from games.services.change import changing
from games.services.plans import SeatPlan, TablePlan


def rematch(table_id: str, user: User) -> Table:
    """Opens the rematch or, if another player has, joins it. Returns the new table."""
    with changing(table_id) as change:
        change.seat_held_by(user)
        change.require(Table.Status.FINISHED)
        old = change.table
        for offered in lookup.tables([old.rematch_id]):
            if offered.status != Table.Status.CANCELLED:
                return lobby.join(offered.id, user, offered.invite)
        new = lobby.open_table(user, _plan(old, user))
        old.rematch_id = new.id
    return new


def _plan(old: Table, user: User) -> TablePlan:
    *others, last = old.all_seats
    return TablePlan(
        game=old.slug,
        seats=[_seat_plan(seat, user) for seat in (last, *others)],
        options=old.options,
        clock=turns.clock_of(old),
        on_timeout=old.on_timeout,
        visibility=old.visibility,
        seating=Table.Seating.LISTED,
        rated=old.rated,
    )


def _seat_plan(seat: Seat, asker: User) -> SeatPlan:
    """The seat is left open if its person has gone, or cannot be invited by a guest."""
    person = seat.user
    if person and person.is_active and (person == asker or not asker.is_guest):
        return SeatPlan(user=person.username)
    return SeatPlan(bot=seat.bot)
