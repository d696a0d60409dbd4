"""Finding tables, and deciding who may look at one."""

import hmac
import re
from collections.abc import Sequence
from datetime import UTC, datetime

from django.db.models import DateTimeField, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.domain.refusals import InvitationTooLate, NotFound
from games.models import Seat, Table
from games.store import organisers, sql

NO_DEADLINE = datetime(9000, 1, 1, tzinfo=UTC)


def checked_id(table_id: str) -> str:
    """Refuses what cannot be an id before the database sees it; PostgreSQL rejects a NUL."""
    if not re.fullmatch(r"[a-z0-9]{1,32}", table_id):
        raise NotFound
    return table_id


def id_in(text: str) -> str:
    """The id in what someone pasted: an id, or the address of one of a table's pages."""
    return re.split("[/?#]", text.strip().rpartition("/tables/")[2])[0].lower()


def tables(table_ids: Sequence[str]) -> list[Table]:
    """Tables with their seats, in the order asked."""
    found = sql.tables(table_ids)
    return [found[table_id] for table_id in table_ids if table_id in found]


def table(table_id: str) -> Table:
    """One table, with no check of who may see it. Pages and the API use `visible_table`."""
    for found in tables([checked_id(table_id)]):
        return found
    raise NotFound


def visible_table(table_id: str, user_id: int | None, invite: str = "") -> Table:
    found = table(table_id)
    require_visible(found, user_id, invite)
    return found


def require_visible(table: Table, user_id: int | None, invite: str = "") -> None:
    if table.visibility == Table.Visibility.PUBLIC or table.seat_of(user_id):
        return
    if table.deal and table.deal.public and table.deal.is_open(timezone.now()):
        return
    if organisers.may_watch(user_id, table.id):
        return
    if not invite_matches(table, invite):
        raise NotFound
    # An invitation link shows a private table only until the game starts.
    if table.started_at:
        raise InvitationTooLate


def invite_matches(table: Table, invite: str) -> bool:
    return hmac.compare_digest(invite.strip().lower().encode(errors="replace"), table.invite.encode())


def seats_awaiting(user_id: int, with_daily: bool = False) -> QuerySet[Seat]:
    """The seats where this person must move, the most urgent first.

    Nobody waits at a table of the daily deals, and one may be left unfinished for good.
    """
    seats = Seat.objects.all() if with_daily else Seat.objects.filter(table__day=None)
    return (
        seats.filter(user=user_id, awaited=True, left="", stand_in="")
        .annotate(urgency=Coalesce("deadline", Value(NO_DEADLINE), output_field=DateTimeField()))
        .order_by("urgency", "table_id")
    )


def seats_to_answer(user_id: int) -> QuerySet[Seat]:
    """The seats where this person must move, or has yet to answer an invitation."""
    invited = Q(status=Seat.Status.INVITED, table__status=Table.Status.WAITING)
    return Seat.objects.filter(Q(awaited=True, left="", stand_in="") | invited, user=user_id, table__day=None)


def awaiting_count(user_id: int) -> int:
    """The number in the tab's title, in the navigation and on the home screen's icon."""
    return sql.awaiting_count(user_id)
