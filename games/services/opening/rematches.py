"""Playing again: the same people and terms, a new seed, and everyone one seat further round."""

from dataclasses import dataclass

from accounts.models import User
from games.domain.refusals import Refusal
from games.models import Seat, Table
from games.services.locked import admission, turns
from games.services.locked.change import changing
from games.services.opening import lobby, plans
from games.services.opening.plans import SeatPlan, TablePlan
from games.store import lookup


@dataclass(frozen=True)
class Offer:
    # The rematch, if somebody has asked for one.
    table: Table | None
    accepted: bool = False
    # Why this player can neither ask for it nor accept it.
    refusal: str = ""


def rematch(table_id: str, user: User) -> Table:
    """Opens the rematch or, if another player has, joins it. Returns the new table."""
    with changing(table_id) as change:
        change.seat_held_by(user)
        change.require(Table.Status.FINISHED)
        old = change.table
        if offered := _on_offer(old):
            return lobby.join(offered.id, user, offered.invite)
        new = lobby.open_table(user, _plan(old, user))
        old.rematch_id = new.id
    return new


def offer(old: Table, user: User) -> Offer:
    """What `rematch` would do for this player of a finished table. It changes nothing."""
    offered = _on_offer(old)
    try:
        if offered is None:
            plans.planned_table(user, _plan(old, user))
            admission.require_room(user)
        elif (seat := offered.seat_of(user.pk)) and seat.status == Seat.Status.TAKEN:
            return Offer(offered, accepted=True)
        else:
            lobby.require_joinable(offered, user)
    except Refusal as refusal:
        return Offer(offered, refusal=refusal.detail)
    return Offer(offered)


def _on_offer(old: Table) -> Table | None:
    found = lookup.tables([old.rematch_id] if old.rematch_id else [])
    return next((table for table in found if table.status != Table.Status.CANCELLED), None)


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
