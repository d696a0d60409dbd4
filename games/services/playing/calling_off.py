"""Calling a game off before one's first move. It ends with no winner, and changes no rating."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Forbidden, WrongStatus
from games.models import Entry, Seat, Table
from games.services.locked import log
from games.services.locked.change import changing
from games.store import organisers

FREE_IN_A_WEEK = 3
WEEK = timedelta(days=7)


def call_off(table_id: str, user: User) -> Table:
    """Calling the same game off twice changes nothing."""
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        if change.table.called_off_by == seat.number:
            return change.table
        change.seat_played_by(user)
        if organisers.is_competitive(table_id):
            raise Forbidden("This game counts in a tournament or on a ladder, so it cannot be called off.")
        if has_moved(seat):
            raise WrongStatus("Your seat has already moved, so it is too late to call this game off.")
        # Without the lock, two requests at different tables could both use the week's last call-off.
        lock_accounts(user.pk)
        if left_this_week(seat, change.now) == 0:
            raise Forbidden(
                f"You have called off {FREE_IN_A_WEEK} games in the last seven days. "
                "You can play this one, or resign it."
            )
        log.call_off(change, seat)
    return change.table


def may_call_off(seat: Seat) -> bool:
    playing = seat.table.status == Table.Status.PLAYING and not seat.left
    if not playing or has_moved(seat) or organisers.is_competitive(seat.table_id):
        return False
    return left_this_week(seat, timezone.now()) != 0


def has_moved(seat: Seat) -> bool:
    """A stand-in's move counts, or a player could watch the game go badly and then call it off."""
    if seat.last_move_step:
        return True
    moves = Entry.objects.filter(table=seat.table_id, kind=Entry.Kind.MOVE, seats__0=seat.number)
    return moves.exclude(by=Entry.By.SITE).exists()


def left_this_week(seat: Seat, now: datetime) -> int | None:
    """How many more games its person may call off. None at an unrated table of bots, which never counts."""
    if not seat.table.rated and all(other.bot or other == seat for other in seat.table.all_seats):
        return None
    other_people = Seat.objects.filter(table=OuterRef("table"), bot="").exclude(pk=OuterRef("pk"))
    called_off = Seat.objects.filter(
        Q(table__rated=True) | Exists(other_people),
        user=seat.user_id,
        table__called_off_by=F("number"),
        table__finished_at__gt=now - WEEK,
    )
    return max(FREE_IN_A_WEEK - called_off.count(), 0)
