"""Deleting an account. Its tables stay, and show a former player in its seats."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, OperationalError, transaction
from django.db.models import OuterRef, Q, Subquery

from accounts.locks import lock_accounts
from accounts.models import User
from games.models import Seat, Table
from games.models.mail import Reply
from games.models.reports import Report
from games.models.tournaments import Player, Tournament
from games.models.webhooks import Delivery
from games.services.competitions import members
from games.services.people import deactivation

ATTEMPTS = 3


def delete_account(user: User) -> None:
    """Deletes an account and its bot accounts. If interrupted, the account still works and can retry."""
    # One short transaction for each table, so that the long one below has little left to do.
    for account in deactivation.with_bots(user):
        deactivation.leave_tables(account)
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return _erase(user)
        except (IntegrityError, OperationalError):
            # Work that locks no table, such as a webhook's delivery, can add a row or deadlock with us.
            if attempt == ATTEMPTS:
                raise


@contextmanager
def locked_for_deletion(user: User) -> Iterator[None]:
    """A transaction that locks the account, its bot accounts, and all their tournaments and tables."""
    tables = (
        deactivation.tables_of(user, *Table.Status).order_by("created_at", "pk").values_list("pk", flat=True)
    )
    accounts = deactivation.with_bots(user).values_list("pk", flat=True)
    entered = Player.objects.filter(Q(user__in=accounts) | Q(partner__in=accounts)).values("tournament")
    theirs = Tournament.objects.filter(Q(pk__in=entered) | Q(organiser__in=accounts)).order_by("pk")
    tournaments = theirs.values_list("pk", flat=True)
    while True:
        with transaction.atomic():
            # Work on a tournament locks it before its tables and players, so this must too.
            list(tournaments.select_for_update(no_key=True))
            held_tables = set(tables.select_for_update(no_key=True))
            held_accounts = lock_accounts(*accounts.all(), deleting=True)
            if set(tables.all()) <= held_tables and set(accounts.all()) <= held_accounts:
                yield
                return
            # A seat or a bot was added before the accounts were locked. Locking it now would break the lock
            # order, so roll back and start again.
            transaction.set_rollback(True)


def _erase(user: User) -> None:
    with locked_for_deletion(user):
        for account in deactivation.with_bots(user):
            deactivation.leave_tables(account)
            members.leave_all(account)
            _forget(account)
        deactivation.with_bots(user).delete()


def _forget(user: User) -> None:
    """Clears what deleting the row would leave: a seat's private choices, and text that quotes the name."""
    seats = Seat.objects.filter(user=user)
    tables = seats.values("table")
    Report.objects.filter(about=user).update(
        seat=Subquery(seats.filter(table=OuterRef("table")).values("number"))
    )
    company = Seat.objects.filter(table__in=tables).values("user")
    sent = Delivery.objects.filter(webhook__user__in=company).exclude(status=Delivery.Status.PENDING)
    # A body is JSON, in which accented letters are escaped.
    sent.filter(body__contains=json.dumps(user.username).strip('"')).delete()
    answered = Reply.objects.filter(table__in=tables, answer_due_at=None)
    answered.filter(played__contains=user.username).update(played="A move")
    answered.filter(refusal__contains=user.username).update(refusal="The move was refused.")
    seats.update(queue=[], queue_occasion="", dropped=[], hint="", play_only_move=None)
