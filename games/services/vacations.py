"""A person's vacation, which stops their clocks at every table that allows it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.clock import NO_TIME
from games.models import Seat
from games.refusals import Invalid
from games.services import clocks, due_work
from rules_engine.phrases import counted

FIELDS = ["away_until", "away_year", "away_spent"]


def longest_vacation(user: User, now: datetime) -> int:
    """In whole days from now. A vacation is charged to the year (in UTC) in which it begins."""
    left = timedelta(days=settings.KINGPOST_VACATION_DAYS)
    if user.away_year == now.year:
        unused = max((user.away_until or now) - now, NO_TIME)
        left -= user.away_spent - unused
    return max(left.days, 0)


def is_away(user: User, now: datetime) -> bool:
    return user.away_until is not None and user.away_until > now


def set_vacation(user: User, days: int) -> None:
    """Is away for this many days from now, in place of any vacation under way. 0 comes back."""
    with transaction.atomic():
        user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        now = timezone.now()
        most = longest_vacation(user, now)
        if not 0 <= days <= most:
            raise Invalid("days", f"You have {counted(most, 'day')} of vacation left this year.")
        if user.away_until and user.away_until > now:
            user.away_spent -= user.away_until - now
            user.away_until = now
        if days:
            spent = user.away_spent if user.away_year == now.year else NO_TIME
            user.away_year, user.away_spent = now.year, spent + timedelta(days=days)
            user.away_until = now + timedelta(days=days)
        user.save(update_fields=FIELDS)
        running = Seat.objects.filter(user=user, deadline__isnull=False)
        table_ids = list(running.values_list("table", flat=True))
        # If this process dies before the loop below ends, the sweep finishes the job.
        running.update(clock_due_at=now)
    for table_id in table_ids:
        due_work.attempt(clocks.check_clock, table_id, "clock_due_at")
