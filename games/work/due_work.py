"""Leasing the rows that have work due, and keeping one table's failure from affecting the others."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.domain.refusals import GameMissing
from games.models import Seat, Table
from games.work.due import Kind

logger = logging.getLogger(__name__)

# With the default sweep, work that a killed process held is found again within 30 seconds.
LEASE = timedelta(seconds=15)
PUT_OFF = timedelta(minutes=5)
CLAIM_SIZE = 500
# The most tasks of each kind that one sweep sends. With no limit, sweeps over a backlog use every thread, and
# each sends the whole backlog again.
TASKS_A_SWEEP = 1000


def lease(kind: Kind, now: datetime, most: int) -> list[Any]:
    """Leases the rows that have been due longest, and returns their ids.

    A lease moves the due time forward by `LEASE`. If the work is not done by then, the row is simply due
    again.
    """
    due = kind.due(now)
    # One row at a time, so that two sweeps never both win a row, and none holds two locks.
    return [
        pk
        for pk in due.values_list("pk", flat=True)[:most]
        if due.filter(pk=pk).update(**{kind.field: now + LEASE})
    ]


def claim_seats(due_field: str, now: datetime, most: int) -> list[str]:
    """Leases the seats that have been due longest, a batch at a time, and gives their tables."""
    due = Seat.objects.filter(**{f"{due_field}__lte": now})
    table_ids: dict[str, None] = {}
    while len(table_ids) < most and due.exists():
        with transaction.atomic():
            # Skipping locked rows means never waiting on a move, and so never deadlocking with one.
            claimed = due.select_for_update(skip_locked=True).order_by(due_field)
            tables = dict(claimed.values_list("pk", "table")[: min(most, CLAIM_SIZE)])
            Seat.objects.filter(pk__in=tables).update(**{due_field: now + LEASE})
        if not tables:
            break
        table_ids |= dict.fromkeys(tables.values())
    return list(table_ids)


def attempt(work: Callable[[str], None], table_id: str, due_field: str) -> None:
    """Does one table's due work.

    A failure is recorded on the table, and the work is retried after `PUT_OFF`.
    """
    try:
        work(table_id)
    except (OperationalError, InterfaceError):
        # The database failed, not this table. The work is retried when its lease runs out.
        raise
    except Exception as error:
        # Work that waits for its game to be installed again has not failed.
        if not isinstance(error, GameMissing):
            fault = f"{work.__name__}: {type(error).__name__}"
            logger.error("Work on table %s failed and is put off (%s).", table_id, fault)
            Table.objects.filter(pk=table_id).update(fault=fault)
        rows = (
            Table.objects.filter(pk=table_id)
            if hasattr(Table, due_field)
            else Seat.objects.filter(table=table_id)
        )
        rows.filter(**{f"{due_field}__isnull": False}).update(**{due_field: timezone.now() + PUT_OFF})
