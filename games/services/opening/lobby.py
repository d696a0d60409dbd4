"""A table before its game starts: opening, joining, declining, leaving, cancelling and expiring."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from games.domain.refusals import Forbidden, Invalid, WrongStatus
from games.models import Notice, Seat, Table
from games.models.tables import EXPIRED, REMATCH_DECLINED
from games.services.locked import admission, log
from games.services.locked.change import STATUS_WORDS, Change, changing
from games.services.opening import plans
from games.services.opening.plans import SeatPlan, TablePlan
from games.store import lookup
from rules_engine import chance

UNFINISHED = admission.UNFINISHED
LONGEST_ENTROPY = 200


def open_table(creator: User, plan: TablePlan) -> Table:
    table = plans.planned_table(creator, plan)
    with transaction.atomic():
        admission.lock_newcomers(table, creator, _invited(table.all_seats))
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


def join(table_id: str, user: User, invite: str = "", entropy: str = "", number: int | None = None) -> Table:
    """Takes the seat that the user is invited to, or an open one: the first, unless `number` picks another.

    Joining twice changes nothing.
    """
    with _changing(table_id) as change:
        table = change.table
        if not lookup.invite_matches(table, invite):
            lookup.require_visible(table, user.pk)
        seat = table.seat_of(user.pk)
        if seat and seat.status == Seat.Status.TAKEN and table.status != Table.Status.CANCELLED:
            return table
        admission.lock_newcomers(table, user)
        seat = require_joinable(table, user)
        if number is not None and seat.status == Seat.Status.OPEN:
            seat = _open_seat(table, number)
        seat.user, seat.status = user, Seat.Status.TAKEN
        seat.entropy = _checked_entropy(entropy) or seat.entropy
        _start_if_ready(change)
    return table


def require_joinable(table: Table, user: User) -> Seat:
    """The seat that `join` would give this person, or its refusal. Pages ask before they offer a seat."""
    if table.status != Table.Status.WAITING:
        raise WrongStatus(STATUS_WORDS[table.status])
    open_seats = (seat for seat in table.all_seats if seat.status == Seat.Status.OPEN)
    seat = table.seat_of(user.pk) or next(open_seats, None)
    if seat is None:
        raise WrongStatus("This table has no open seat.")
    if objection := admission.objection(table, user):
        raise Forbidden(objection)
    admission.require_room(user)
    return seat


def _open_seat(table: Table, number: int) -> Seat:
    if not 0 <= number < table.players:
        raise Invalid("seat", "This table has no such seat.")
    if table.all_seats[number].status != Seat.Status.OPEN:
        raise WrongStatus("That seat is no longer open. Pick another.")
    return table.all_seats[number]


def leave(table_id: str, user: User) -> Table:
    """Declines an invitation or gives up a seat, which opens it.

    The table is cancelled if its creator leaves, or if it is a rematch and one of the old players does.
    """
    with _changing(table_id) as change:
        seat = change.seat_held_by(user)
        change.require(Table.Status.WAITING)
        _give_up(change, seat)
    return change.table


def remove_unwelcome(table_id: str) -> None:
    """Applies a new block or suspension to a table, if it has yet to start."""
    with _changing(table_id) as change:
        _remove_unwelcome(change)


def cancel(table_id: str, user: User) -> Table:
    with _changing(table_id) as change:
        _require_creator(change, user, "cancel it")
        if change.table.status != Table.Status.CANCELLED:
            change.require(Table.Status.WAITING)
            _cancel(change, Notice.Kind.CANCELLED)
    return change.table


def expire(table_id: str) -> None:
    with _changing(table_id) as change:
        if change.table.expires_at and change.table.expires_at <= change.now:
            change.table.ending = EXPIRED
            _cancel(change, Notice.Kind.EXPIRED)


def fill_seat(table_id: str, user: User, number: int, wanted: SeatPlan, holder: str = "") -> Table:
    """Lets the creator change any seat but their own, so that an absent person cannot delay the game.

    A seat that a person has taken can only be opened, so that a form loaded before they joined cannot replace
    them by accident. If `holder` is given and no longer has the seat, the request is a repeat and does
    nothing.
    """
    with _changing(table_id) as change:
        _require_creator(change, user, "change its seats")
        change.require(Table.Status.WAITING)
        if not 0 <= number < change.table.players:
            raise Invalid("seat", "This table has no such seat.")
        seat = change.seats[number]
        if holder and holder != seat.name:
            return change.table
        if seat.user == user:
            raise Forbidden("That seat is your own. To leave, cancel the table.")
        if seat.status == Seat.Status.TAKEN and not seat.bot and wanted != SeatPlan():
            raise Forbidden(f"{seat.name} has already taken that seat. Free it first.")
        invited_before = seat.user_id
        admission.announce_removal(change, seat)
        plans.assign(change.table, seat, wanted)
        if seat.user_id != invited_before:
            admission.lock_newcomers(change.table, user, _invited([seat]))
            admission.announce_invitations(change, [seat])
        _start_if_ready(change)
    return change.table


def add_entropy(table_id: str, user: User, entropy: str) -> Table:
    """Sets the user's contribution to the table's randomness. The seed's hash is already published."""
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        change.require(Table.Status.WAITING)
        seat.entropy = _checked_entropy(entropy)
    return change.table


def release(table_id: str, user: User, entropy: str = "") -> Table:
    """Lets a table opened with `hold` start once its seats are taken. A repeat changes nothing."""
    with _changing(table_id) as change:
        seat = _require_creator(change, user, "start it")
        if change.table.started_at is None:
            change.require(Table.Status.WAITING)
            seat.entropy = _checked_entropy(entropy) or seat.entropy
            change.table.held = False
            _start_if_ready(change)
    return change.table


@contextmanager
def _changing(table_id: str) -> Iterator[Change]:
    """As `changing`. If the table is a rematch and ends up cancelled, the old table stops offering it."""
    with changing(table_id) as change:
        yield change
    if change.table.status == Table.Status.CANCELLED:
        # Done after the commit, because the lock order forbids locking an older table after a newer one.
        for old_id in _replayed_by(change.table, change.table.creator_id).values_list("pk", flat=True):
            with changing(old_id) as old:
                if old.table.rematch_id == table_id:
                    old.table.rematch_id = ""


def _replayed_by(table: Table, user_id: int | None) -> QuerySet[Table]:
    """The finished table of this person's, if any, of which this one is the rematch."""
    return Table.objects.filter(seats__user__in=[user_id], rematch_id=table.id)


def _invited(seats: list[Seat]) -> list[User]:
    return [seat.user for seat in seats if seat.user and seat.status == Seat.Status.INVITED]


def _give_up(change: Change, seat: Seat, willingly: bool = True) -> None:
    table = change.table
    if seat.user_id == table.creator_id:
        _cancel(change, Notice.Kind.CANCELLED)
    elif _replayed_by(table, seat.user_id).exists():
        table.ending = REMATCH_DECLINED
        _cancel(change, Notice.Kind.CANCELLED, by=seat)
    else:
        admission.announce_leaving(change, seat)
        if not willingly:
            admission.announce_removal(change, seat)
        plans.assign(table, seat, SeatPlan())


def _remove_unwelcome(change: Change) -> None:
    while change.table.status == Table.Status.WAITING and (seat := admission.unwelcome_seat(change.table)):
        _give_up(change, seat, willingly=False)


def _checked_entropy(text: str) -> str:
    if len(text) > LONGEST_ENTROPY or not text.isprintable():
        raise Invalid("entropy", f"Entropy is one line of at most {LONGEST_ENTROPY} characters.")
    return text


def _require_creator(change: Change, user: User, what: str) -> Seat:
    seat = change.seat_held_by(user)
    if user.pk != change.table.creator_id:
        raise Forbidden(f"Only the person who opened this table can {what}.")
    return seat


def _cancel(change: Change, why: Notice.Kind, by: Seat | None = None) -> None:
    """Tells everyone but the person who cancelled, who is the creator unless `by` is given."""
    table = change.table
    canceller = by.user_id if by else table.creator_id
    table.status, table.finished_at, table.expires_at = Table.Status.CANCELLED, change.now, None
    for seat in change.seats:
        if why == Notice.Kind.EXPIRED or seat.user_id != canceller:
            # Someone who never answered the invitation needs no second mail.
            change.tell(seat, why, from_seat=by, mail=seat.status == Seat.Status.TAKEN)


def _start_if_ready(change: Change) -> None:
    table = change.table
    # A block or suspension is saved first and applied to tables afterwards. Check here, so that a table
    # cannot start in between.
    _remove_unwelcome(change)
    all_taken = all(seat.status == Seat.Status.TAKEN for seat in change.seats)
    if table.status != Table.Status.WAITING or table.held or not all_taken:
        return
    table.expires_at = None
    # Entropy would change a shared deal's cards.
    table.entropy = ["" if table.deal_id else seat.entropy for seat in change.seats]
    if table.seating == Table.Seating.RANDOM:
        _shuffle_seats(table)
    for seat in change.seats:
        change.tell(seat, Notice.Kind.STARTED, mail=False)
    log.start(change)


def _shuffle_seats(table: Table) -> None:
    numbers = chance.random_seating(log.table_key(table), table.game.sides(table.players))
    # Seat numbers are unique within a table, so move them all out of range before reassigning them.
    table.seats.update(number=F("number") + table.players)
    for seat, number in zip(table.all_seats, numbers, strict=True):
        seat.bot_number = seat.number + 1 if seat.bot else None
        seat.number = number
    Seat.objects.bulk_update(table.all_seats, ["number", "bot_number"])
    table.all_seats.sort(key=lambda seat: seat.number)
