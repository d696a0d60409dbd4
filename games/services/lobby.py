"""A table before its game starts: opening, joining, declining, leaving, cancelling and expiring."""

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games import lookup
from games.models import Notice, Seat, Table
from games.refusals import Forbidden, Invalid, WrongStatus
from games.services import admission, log, plans
from games.services.change import Change, changing
from games.services.plans import SeatPlan, TablePlan
from rules_engine import chance

UNFINISHED = admission.UNFINISHED
LONGEST_ENTROPY = 200


def open_table(creator: User, plan: TablePlan) -> Table:
    table = plans.planned_table(creator, plan)
    with transaction.atomic():
        admission.lock_account(creator)
        same_key = Table.objects.filter(creator=creator, opening_key=table.opening_key).exclude(
            opening_key=""
        )
        if plan.key and (same := same_key.first()):
            return lookup.table(same.pk)
        admission.require_room(creator)
        table.save(force_insert=True)
        Seat.objects.bulk_create(table.all_seats)
        change = Change(table)
        admission.announce_invitations(change, change.seats)
        _start_if_ready(change)
        change.save(wake_bots=True)
    return table


def join(table_id: str, user: User, invite: str = "", entropy: str = "") -> Table:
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
        if objection := admission.objection(table, user):
            raise Forbidden(objection)
        admission.lock_account(user)
        admission.require_room(user)
        seat.user, seat.status = user, Seat.Status.TAKEN
        seat.entropy = _checked_entropy(entropy) or seat.entropy
        _start_if_ready(change)
    return table


def leave(table_id: str, user: User) -> Table:
    """Declines an invitation or gives up a seat, which opens it. If the creator leaves, that cancels."""
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        change.require(Table.Status.WAITING)
        if user.pk == change.table.creator_id:
            _cancel(change, Notice.Kind.CANCELLED)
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
            _cancel(change, Notice.Kind.CANCELLED)
    return change.table


def expire(table_id: str) -> None:
    with changing(table_id) as change:
        if change.table.expires_at and change.table.expires_at <= change.now:
            change.table.end_reason = f"It did not start within {plans.WAITS_FOR.days} days."
            _cancel(change, Notice.Kind.EXPIRED)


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
            admission.announce_invitations(change, [seat])
        _start_if_ready(change)
    return change.table


def add_entropy(table_id: str, user: User, entropy: str) -> Table:
    """Sets my part of the table's chance. The seed's hash is already fixed and on show."""
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        change.require(Table.Status.WAITING)
        seat.entropy = _checked_entropy(entropy)
    return change.table


def release(table_id: str, user: User, entropy: str = "") -> Table:
    """Lets a table that I held start, as soon as its seats are taken. Saying so twice changes nothing."""
    with changing(table_id) as change:
        seat = _require_creator(change, user, "start it")
        if change.table.started_at is None:
            change.require(Table.Status.WAITING)
            seat.entropy = _checked_entropy(entropy) or seat.entropy
            change.table.held = False
            _start_if_ready(change)
    return change.table


def _checked_entropy(text: str) -> str:
    if len(text) > LONGEST_ENTROPY or not text.isprintable():
        raise Invalid("entropy", f"Entropy is one line of at most {LONGEST_ENTROPY} characters.")
    return text


def _require_creator(change: Change, user: User, what: str) -> Seat:
    seat = change.seat_held_by(user)
    if user.pk != change.table.creator_id:
        raise Forbidden(f"Only the person who opened this table can {what}.")
    return seat


def _cancel(change: Change, why: Notice.Kind) -> None:
    table = change.table
    table.status, table.finished_at, table.expires_at = Table.Status.CANCELLED, change.now, None
    for seat in change.seats:
        if why == Notice.Kind.EXPIRED or seat.user_id != table.creator_id:
            # Someone who never answered the invitation needs no second mail.
            change.tell(seat, why, mail=seat.status == Seat.Status.TAKEN)


def _start_if_ready(change: Change) -> None:
    table = change.table
    if table.held or any(seat.status != Seat.Status.TAKEN for seat in change.seats):
        return
    table.expires_at = None
    table.entropy = [seat.entropy for seat in change.seats]
    if table.seating == Table.Seating.RANDOM:
        _shuffle_seats(table)
    for seat in change.seats:
        change.tell(seat, Notice.Kind.STARTED, mail=False)
    log.start(change)


def _shuffle_seats(table: Table) -> None:
    numbers = chance.random_seating(log.table_key(table), table.game.sides(table.players))
    # Numbers are unique in a table, so they step aside before they swap.
    table.seats.update(number=F("number") + table.players)
    for seat, number in zip(table.all_seats, numbers, strict=True):
        seat.number = number
    Seat.objects.bulk_update(table.all_seats, ["number"])
    table.all_seats.sort(key=lambda seat: seat.number)
