"""Blocking and unblocking. `admission.objection` is what keeps the two people apart."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Invalid, NotFound
from games.models import Seat, Table
from games.models.blocks import Block
from games.services.opening import lobby
from games.services.people import deactivation


def block(user: User, other: User) -> None:
    """Blocks `other`, and separates the two at every table that has not started. Running games go on."""
    if other == user:
        raise Invalid("username", "You cannot block yourself.")
    with transaction.atomic():
        # Wait for any transaction that is giving either of them a seat, so that the query below finds it.
        if len(lock_accounts(user.pk, other.pk)) < 2:
            raise NotFound("Nobody here has that name.")
        Block.objects.get_or_create(by=user, blocked=other)
    shared = deactivation.tables_of(user, Table.Status.WAITING).filter(
        pk__in=deactivation.tables_of(other, Table.Status.WAITING)
    )
    for table_id in shared.values_list("pk", flat=True):
        lobby.remove_unwelcome(table_id)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


def blocks_by(user: User) -> QuerySet[Block]:
    return user.blocks.filter(blocked__is_active=True).select_related("blocked")


def without_blocked(tables: QuerySet[Table], user_id: int | None) -> QuerySet[Table]:
    """Leaves out the tables of anyone with whom this person has a block either way, and of their bots.

    The waiting tables of a suspended person are left out for everyone.
    """
    tables = tables.exclude(status=Table.Status.WAITING, creator__is_active=False)
    if user_id is None:
        return tables
    mine = Block.objects.filter(by=user_id).values("blocked")
    theirs = Block.objects.filter(blocked=user_id).values("by")
    shunned = Q(user__in=mine) | Q(user__in=theirs) | Q(user__owner__in=mine) | Q(user__owner__in=theirs)
    return tables.exclude(Exists(Seat.objects.filter(shunned, table=OuterRef("pk"))))
