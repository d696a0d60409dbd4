"""Finds due rows and hands them to tasks. Rows are the schedule, so a lost task costs only time."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Heartbeat, Notice, Seat, Table
from games.services import wake

logger = logging.getLogger(__name__)

# With the default sweep, work that a killed process held is found again within 30 seconds.
LEASE = timedelta(seconds=15)
PUT_OFF = timedelta(minutes=5)
CLAIM_SIZE = 500
CLOCKS_PER_TASK = 50


def sweep() -> None:
    now = timezone.now()
    beat(Heartbeat.SWEEP)
    wake.send(wake.PING_BOTS)
    for table_ids in _claim("move_due_at", now):
        for table_id in table_ids:
            wake.send(wake.PLAY_BOTS, table_id)
    for table_ids in _claim("clock_due_at", now):
        for start in range(0, len(table_ids), CLOCKS_PER_TASK):
            wake.send(wake.CHECK_CLOCKS, table_ids[start : start + CLOCKS_PER_TASK])
    unleased = Q(mail_leased_until__isnull=True) | Q(mail_leased_until__lte=now)
    for user_id in sorted(
        set(Notice.objects.filter(unleased, mail_due_at__lte=now).values_list("user", flat=True))
    ):
        wake.send(wake.SEND_MAIL, user_id)


def beat(name: str) -> None:
    alive = Heartbeat(name=name, at=timezone.now())
    Heartbeat.objects.bulk_create(
        [alive], update_conflicts=True, update_fields=["at"], unique_fields=["name"]
    )


def _claim(due_field: str, now: datetime) -> Iterator[list[str]]:
    """Leases the seats that are due, a batch at a time, and gives their tables."""
    due = Seat.objects.filter(**{f"{due_field}__lte": now})
    while due.exists():
        with transaction.atomic():
            # Skipping locked rows means never waiting on a move, and so never deadlocking with one.
            claimed = due.select_for_update(skip_locked=True).order_by(due_field)
            tables = dict(claimed.values_list("pk", "table")[:CLAIM_SIZE])
            Seat.objects.filter(pk__in=tables).update(**{due_field: now + LEASE})
        if not tables:
            return
        yield list(dict.fromkeys(tables.values()))


def attempt(work: Callable[[str], None], table_id: str, due_field: str) -> None:
    """Does one table's due work. If it fails it is put off and reported, and holds up no other table."""
    try:
        work(table_id)
    except (OperationalError, InterfaceError):
        # The database's trouble, not the table's: the lease runs out and the work comes round again.
        raise
    except Exception as error:
        fault = f"{work.__name__}: {type(error).__name__}"
        logger.error("Work on table %s failed and is put off (%s).", table_id, fault)
        Table.objects.filter(pk=table_id).update(fault=fault)
        due = Seat.objects.filter(table=table_id, **{f"{due_field}__isnull": False})
        due.update(**{due_field: timezone.now() + PUT_OFF})
