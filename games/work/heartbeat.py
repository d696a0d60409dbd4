"""Heartbeats show that background work is running. A long gap between them is recorded as an outage."""

import logging
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from accounts.sql import select
from games.models import Heartbeat, Outage, Seat

logger = logging.getLogger(__name__)

MISSED_SWEEPS = 6
LATE_SWEEP_SECONDS = 5
PULSES = (Heartbeat.SWEEP, Heartbeat.CHORES)


def longest_gap() -> timedelta:
    return timedelta(seconds=MISSED_SWEEPS * settings.KINGPOST_SWEEP_SECONDS)


def beat(name: str) -> None:
    alive = Heartbeat(name=name, at=timezone.now())
    Heartbeat.objects.bulk_create(
        [alive], update_conflicts=True, update_fields=["at"], unique_fields=["name"]
    )


def last_pulse() -> datetime | None:
    return max((row.at for row in select(Heartbeat, "name IN (%s, %s)", PULSES)), default=None)


def outages(after_id: int, ended_after: datetime) -> list[Outage]:
    """The recorded outages, oldest first."""
    values = [after_id, connection.ops.adapt_datetimefield_value(ended_after)]
    return select(Outage, "id > %s AND ended_at > %s ORDER BY id", values)


def down_since(now: datetime) -> datetime | None:
    """The start of an outage that is still going on, and so has not been recorded yet."""
    last = last_pulse()
    return last if last and now - last > longest_gap() else None


def is_beating() -> bool:
    """Whether a worker is running.

    It waits for a new heartbeat, since a recent one may have been the last.
    """
    pulses = Heartbeat.objects.filter(pk__in=PULSES)
    if (last := last_pulse()) is None:
        return False
    patience = settings.KINGPOST_SWEEP_SECONDS + LATE_SWEEP_SECONDS
    until = time.monotonic() + min(patience - (timezone.now() - last).total_seconds(), patience)
    while time.monotonic() < until:
        if pulses.filter(at__gt=last).exists():
            return True
        time.sleep(0.1)
    return False


def pulse_between_sweeps() -> None:
    """Records a heartbeat if none is recent.

    Tasks that come in large numbers call this, so that a sweep queued behind them is not taken for an outage.
    """
    lately = timezone.now() - timedelta(seconds=settings.KINGPOST_SWEEP_SECONDS)
    if (last_pulse() or lately) <= lately:
        pulse(Heartbeat.CHORES)


def pulse(name: str = Heartbeat.SWEEP) -> None:
    """Records a heartbeat. After a long gap, records an outage and makes every running clock due."""
    with transaction.atomic():
        # Lock, so that two workers cannot both record the same outage.
        Heartbeat.objects.select_for_update().filter(pk=Heartbeat.SWEEP).first()
        last = Heartbeat.objects.filter(pk__in=PULSES).order_by("at").last()
        now = timezone.now()
        beat(name)
        if last and now - last.at > longest_gap():
            logger.warning("The site was down from %s; deadlines move by %s.", last.at, now - last.at)
            Outage.objects.create(began_at=last.at, ended_at=now)
            # A locked seat is skipped. Its deadline is moved at its next check, before any timeout is
            # applied.
            running = Seat.objects.filter(clock_due_at__isnull=False).select_for_update(skip_locked=True)
            Seat.objects.filter(pk__in=running.values("pk")).update(clock_due_at=now)
