"""Blocking and unblocking. `admission.objection` is what keeps the two people apart."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Seat, Table
from games.models.blocks import Block
from games.refusals import Invalid, Refusal
from games.services import lobby


def block(user: User, other: User) -> None:
    """Also declines their open invitations. Games that are under way go on."""
    if other == user:
        raise Invalid("username", "You cannot block yourself.")
    Block.objects.get_or_create(by=user, blocked=other)
    from_them = Q(table__creator=other) | Q(table__creator__owner=other)
    invitations = user.seats.filter(from_them, status=Seat.Status.INVITED, table__status=Table.Status.WAITING)
    for table_id in invitations.values_list("table", flat=True):
        # The table may have been cancelled since.
        with suppress(Refusal):
            lobby.leave(table_id, user)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


def blocks_by(user: User) -> QuerySet[Block]:
    return user.blocks.filter(blocked__is_active=True).select_related("blocked")


def without_blocked(tables: QuerySet[Table], user_id: int | None) -> QuerySet[Table]:
    """Leaves out the tables of anyone with whom this person has a block either way, and of their bots."""
    if user_id is None:
        return tables
    mine = Block.objects.filter(by=user_id).values("blocked")
    theirs = Block.objects.filter(blocked=user_id).values("by")
    shunned = Q(user__in=mine) | Q(user__in=theirs) | Q(user__owner__in=mine) | Q(user__owner__in=theirs)
    return tables.exclude(Exists(Seat.objects.filter(shunned, table=OuterRef("pk"))))
