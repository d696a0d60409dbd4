"""A person's vacation, which stops their clocks at every table that allows it."""

from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_and_refresh
from accounts.models import User
from games.domain.clock import NO_TIME
from games.domain.refusals import Invalid
from games.models import Outage, Seat, Table
from games.services.locked import deadlines
from games.store import sql
from games.work import heartbeat, pubsub
from rules_engine.phrases import counted

FIELDS = ["away_until", "away_year", "away_spent"]
DAY = timedelta(days=1)


def longest_vacation(user: User, now: datetime) -> int:
    """The days of vacation left. Rounded, so that a vacation of a few minutes does not seem to cost a day."""
    return (_unspent(user, now) + DAY / 2) // DAY


def _unspent(user: User, now: datetime) -> timedelta:
    """A vacation is charged to the year (in UTC) in which it begins."""
    left = settings.KINGPOST_VACATION_DAYS * DAY
    if user.away_year == now.year:
        unused = max((user.away_until or now) - now, NO_TIME)
        left -= user.away_spent - unused
    return max(left, NO_TIME)


def is_away(user: User, now: datetime) -> bool:
    return user.away_until is not None and user.away_until > now


def set_vacation(user: User, days: int) -> None:
    """Starts a vacation of this many days from now, replacing any current one. 0 ends the vacation."""
    with transaction.atomic():
        table_ids = _lock_tables(user)
        lock_and_refresh(user)
        now = timezone.now()
        most = longest_vacation(user, now)
        if not 0 <= days <= most:
            raise Invalid("days", f"You have {counted(most, 'day')} of vacation left this year.")
        if not days and not is_away(user, now):
            return
        length = min(days * DAY, _unspent(user, now))
        if user.away_until and user.away_until > now:
            user.away_spent -= user.away_until - now
        if length:
            spent = user.away_spent if user.away_year == now.year else NO_TIME
            user.away_year, user.away_spent = now.year, spent + length
        user.away_until = now + length
        user.save(update_fields=FIELDS)
        _move_deadlines(user, now)
        transaction.on_commit(partial(pubsub.announce, *(f"table:{table_id}" for table_id in table_ids)))


def _lock_tables(user: User) -> list[str]:
    """Locks the user's unfinished tables, and returns their ids.

    A move takes the same lock. So a turn that is starting now either has its deadline moved here, or sees the
    vacation when it starts.
    """
    unfinished = Table.objects.filter(
        seats__user=user, status__in=(Table.Status.WAITING, Table.Status.PLAYING)
    )
    locked = unfinished.select_for_update(no_key=True, of=["self"]).order_by("created_at", "pk")
    return list(locked.values_list("pk", flat=True))


def _move_deadlines(user: User, now: datetime) -> None:
    """Moves all the person's deadlines in a few queries. Warnings and timeouts are left to a worker."""
    seats = list(Seat.objects.filter(user=user, deadline__isnull=False).select_related("table"))
    if not seats:
        return
    down_since = heartbeat.down_since(now)
    since = min(seat.turn_started_at or now for seat in seats)
    outages = list(Outage.objects.filter(ended_at__gt=since).order_by("pk"))
    stored = [sql.as_stored(seat) for seat in seats]
    for seat in seats:
        seat.user = user
        uncredited = [outage for outage in outages if outage.pk > seat.table.outage_seen]
        deadlines.follow_vacation(seat, now, down_since, uncredited)
        # Have the next sweep schedule the clock's check from the new deadline.
        seat.clock_due_at = now
    writes = sql.Writes()
    writes.update(seats, stored)
    writes.run()
