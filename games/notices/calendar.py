"""A person's deadlines as an iCalendar feed, at a secret address."""

import re
import secrets
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from games.domain.text import one_line
from games.models import Seat
from games.models.mail import Mailbox
from games.notices import wording
from games.notices.email.envelope import identifier
from games.store import lookup

if TYPE_CHECKING:
    from icalendar import Event

REFRESH = timedelta(minutes=15)


def url_of(user: User) -> str | None:
    key = Mailbox.objects.filter(user=user).values_list("calendar_key", flat=True).first()
    return settings.KINGPOST_SITE_URL + reverse("mail:calendar", args=[key]) if key else None


def reset(user: User) -> None:
    """Give the feed a new address. Any earlier one stops working."""
    Mailbox.objects.update_or_create(user=user, defaults={"calendar_key": secrets.token_hex(16)})


def turn_off(user: User) -> None:
    Mailbox.objects.filter(user=user).update(calendar_key=None)


def owner_of(key: str) -> User | None:
    if not re.fullmatch(r"[0-9a-f]{32}", key):
        return None
    mailbox = Mailbox.objects.filter(calendar_key=key, user__is_active=True).select_related("user").first()
    return mailbox.user if mailbox else None


def feed(user: User, now: datetime) -> bytes:
    import icalendar  # Late, because it takes 2 MB and few people use a calendar.

    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Kingpost//Deadlines//EN")
    calendar.add("x-wr-calname", "Kingpost deadlines")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for table in lookup.tables(list(lookup.seats_awaiting(user.pk).values_list("table", flat=True))):
        seat = table.seat_of(user.pk)
        if seat and seat.awaits_person and seat.deadline:
            calendar.add_component(_describe(icalendar.Event(), user, seat, seat.deadline, now))
    return bytes(calendar.to_ical())


def _describe(event: "Event", user: User, seat: Seat, deadline: datetime, now: datetime) -> "Event":
    """The event says nothing of the position, because calendars are often shared."""
    table = seat.table
    event.add("uid", identifier(f"{table.id}.{seat.turn}", user.pk).strip("<>"))
    # Calendars ignore a changed time unless `sequence` has risen. The table's age always rises.
    event.add("sequence", max(0, int((now - table.created_at).total_seconds())))
    event.add("dtstamp", now.astimezone(UTC))
    event.add("dtstart", deadline.astimezone(UTC))
    event.add("dtend", deadline.astimezone(UTC) + timedelta(minutes=1))
    event.add("summary", one_line(f"Time runs out: {wording.title(table, user.pk)}"))
    event.add("description", f"Make your move at {table.url}")
    event.add("url", table.url)
    event.add("transp", "TRANSPARENT")
    return event
