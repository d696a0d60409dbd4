"""Retiring an account, so that no table is left waiting for it."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from accounts import bots
from accounts.models import User
from games.domain.refusals import Refusal
from games.models import Seat, Table
from games.services.competitions import members
from games.services.opening import lobby
from games.services.playing import play


def retire(account: User) -> None:
    """Leaves the account's tables, then closes it. In this order, its owner can retry after a failure."""
    account.tokens.all().delete()
    leave_tables(account)
    bots.close(account)
    # Again, for a seat that was offered while the account was still open.
    leave_tables(account)
    members.leave_all(account)


def leave_tables(account: User) -> None:
    # Waiting tables come first, as one of them may start meanwhile.
    for status, depart in ((Table.Status.WAITING, lobby.leave), (Table.Status.PLAYING, play.resign)):
        seats = Seat.objects.filter(user=account, left="", table__status=status)
        for table_id in list(seats.values_list("table_id", flat=True)):
            with suppress(Refusal):
                depart(table_id, account)


def with_bots(user: User) -> QuerySet[User]:
    """The account and its bot accounts, retired ones included."""
    return User.objects.filter(Q(pk=user.pk) | Q(owner=user.pk))


def tables_of(user: User, *statuses: str) -> QuerySet[Table]:
    """The tables with these statuses at which the account, or one of its bot accounts, has a seat."""
    seats = Seat.objects.filter(user__in=with_bots(user))
    return Table.objects.filter(pk__in=seats.values("table"), status__in=statuses)
