"""A table before its game starts: opening, joining, declining, leaving and cancelling."""

from django.conf import settings
from django.db import transaction
from django.db.models import F

from accounts.models import User
from games import lookup
from games.models import Notice, Seat, Table
from games.refusals import Forbidden, Invalid, TooManyTables, WrongStatus
from games.services import log, plans
from games.services.change import Change, changing
from games.services.plans import SeatPlan, TablePlan
from rules_engine import chance

UNFINISHED = (Table.Status.WAITING, Table.Status.PLAYING)


def open_table(creator: User, plan: TablePlan) -> Table:
    table = plans.planned_table(creator, plan)
    with transaction.atomic():
        _lock_account(creator)
        if plan.key and (
            same := Table.objects.filter(creator=creator, opening_key=table.opening_key).first()
        ):
            return lookup.table(same.pk)
        _require_room(creator)
        table.save(force_insert=True)
        Seat.objects.bulk_create(table.all_seats)
        change = Change(table)
        for seat in change.seats:
            _announce_invitation(change, seat)
        _start_if_full(change)
        change.save(wake_bots=True)
    return table


def join(table_id: str, user: User, invite: str = "") -> Table:
    """Takes my invited seat or an open one. Joining twice changes nothing."""
    with changing(table_id) as change:
        table = change.table
        if not lookup.opens(table, invite):
            lookup.require_visible(table, user.pk)
        seat = table.seat_of(user.pk)
        if seat and seat.status == Seat.Status.TAKEN and table.status != Table.Status.CANCELLED:
            return table
        change.require(Table.Status.WAITING)
        seat = seat or next((seat for seat in change.seats if seat.status == Seat.Status.OPEN), None)
        if seat is None:
            raise WrongStatus("This table has no open seat.")
        _lock_account(user)
        _require_room(user)
        seat.user, seat.status = user, Seat.Status.TAKEN
        _start_if_full(change)
    return table


def leave(table_id: str, user: User) -> Table:
    """Declines an invitation or gives up a seat, which opens it. If the creator leaves, that cancels."""
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        change.require(Table.Status.WAITING)
        if user.pk == change.table.creator_id:
            _cancel(change)
        else:
            plans.assign(change.table, seat, SeatPlan())
            if creator := change.table.seat_of(change.table.creator_id):
                change.tell(creator, Notice.Kind.DECLINED, from_seat=seat)
    return change.table


def cancel(table_id: str, user: User) -> Table:
    with changing(table_id) as change:
        _require_creator(change, user, "cancel it")
        if change.table.status != Table.Status.CANCELLED:
            change.require(Table.Status.WAITING)
            _cancel(change)
    return change.table


def fill_seat(table_id: str, user: User, number: int, wanted: SeatPlan) -> Table:
    """The creator changes a seat that no person has taken, so that one absent friend blocks nobody."""
    with changing(table_id) as change:
        _require_creator(change, user, "change its seats")
        change.require(Table.Status.WAITING)
        if not 0 <= number < change.table.players:
            raise Invalid("seat", "This table has no such seat.")
        seat = change.seats[number]
        if seat.status == Seat.Status.TAKEN and not seat.bot:
            raise Forbidden(f"{seat.name} has already taken that seat.")
        invited_before = seat.user_id
        plans.assign(change.table, seat, wanted)
        if seat.user_id != invited_before:
            _announce_invitation(change, seat)
        _start_if_full(change)
    return change.table


def _require_creator(change: Change, user: User, what: str) -> None:
    change.seat_held_by(user)
    if user.pk != change.table.creator_id:
        raise Forbidden(f"Only the person who opened this table can {what}.")


def _lock_account(user: User) -> None:
    """Stops two requests from both taking the account's last place, or both using one key."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists()


def _require_room(user: User) -> None:
    held = Seat.objects.filter(user=user, status=Seat.Status.TAKEN, left="", table__status__in=UNFINISHED)
    if held.count() >= settings.KINGPOST_MAX_TABLES:
        raise TooManyTables(
            f"You can be at {settings.KINGPOST_MAX_TABLES} unfinished tables at most. Finish or leave one."
        )


def _announce_invitation(change: Change, seat: Seat) -> None:
    if seat.status == Seat.Status.INVITED:
        change.tell(seat, Notice.Kind.INVITED)


def _cancel(change: Change) -> None:
    change.table.status = Table.Status.CANCELLED
    change.table.finished_at = change.now
    for seat in change.seats:
        if seat.user_id != change.table.creator_id:
            change.tell(seat, Notice.Kind.CANCELLED)


def _start_if_full(change: Change) -> None:
    if all(seat.status == Seat.Status.TAKEN for seat in change.seats):
        if change.table.seating == Table.Seating.RANDOM:
            _shuffle_seats(change.table)
        log.start(change)


def _shuffle_seats(table: Table) -> None:
    numbers = chance.random_seating(log.table_key(table), table.game.sides(table.players))
    # Numbers are unique in a table, so they step aside before they swap.
    table.seats.update(number=F("number") + table.players)
    for seat, number in zip(table.all_seats, numbers, strict=True):
        seat.number = number
    Seat.objects.bulk_update(table.all_seats, ["number"])
    table.all_seats.sort(key=lambda seat: seat.number)
