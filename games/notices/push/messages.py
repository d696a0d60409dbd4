"""What a notification says. It is made from notices and chat, never from a position, so it names no card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator

from games.models import Notice, Seat, Table
from games.models.talk import ChatLine
from games.notices import news, relevance, wording
from games.services.playing import talk

# With these, a message stays under the 4,096 bytes that a push service takes, whatever its characters.
LONGEST_TITLE = 120
LONGEST_PART = 170
CHAT_LINES = 2


@dataclass(frozen=True)
class Message:
    # A notification replaces the one with the same tag. For a table, this is its id.
    tag: str
    title: str
    body: str
    url: str
    # The number on the site's icon.
    count: int
    # Whether it asks for a move or an answer, and so stops mattering once that is given.
    awaits: bool = False

    def declarative(self) -> dict[str, Any]:
        """Safari shows this by itself. In other browsers the service worker does."""
        notification = {
            "title": self.title,
            "body": self.body,
            "navigate": self.url,
            "tag": self.tag,
            "lang": "en-GB",
            "silent": False,
            "data": {"awaits": self.awaits},
            # Safari 18.4 looks for the count here. Later versions look beside the notification.
            "app_badge": self.count,
        }
        return {"web_push": 8030, "notification": notification, "app_badge": self.count}


def tag_of(notice: Notice) -> str:
    return notice.table_id or f"about {notice.detail}"


def of_test(count: int) -> Message:
    url = settings.KINGPOST_SITE_URL + reverse("push:settings")
    return Message("test", "Notifications work", "This is how Kingpost will call you to a table.", url, count)


def of_news(notice: Notice, count: int) -> Message:
    """A notice that is about no table."""
    told = news.of(notice)
    title = _short(f"{wording.TAGS[notice.kind]} · {told.title}", LONGEST_TITLE)
    return Message(tag_of(notice), title, _short(told.sentence, 2 * LONGEST_PART), told.url, count)


def of_table(
    table: Table, user_id: int, notices: Sequence[Notice], lines: Sequence[ChatLine], count: int
) -> Message:
    """The one notification for a table: its most important notice, and the latest of its chat."""
    seat = table.seat_of(user_id)
    parts = [f"{talk.writer(table, line)[1]}: {line.text}" for line in lines[-CHAT_LINES:]]
    if notices:
        # The newest first, so that it wins a tie.
        lead = wording.by_priority(reversed(notices))[0]
        label, awaits = wording.TAGS[lead.kind], lead.kind in (*relevance.ABOUT_A_TURN, Notice.Kind.INVITED)
        parts.insert(0, wording.sentence(lead, table))
    else:
        # Chat replaces the table's notification, so it must not hide that the table is waiting.
        waiting = _waiting_label(table, seat)
        label, awaits = waiting or "Chat", bool(waiting)
    # The table may be private, so someone who has lost their seat is given neither its players nor its link.
    name = wording.title(table, user_id) if seat else table.game.title
    url = table.url if seat else settings.KINGPOST_SITE_URL + reverse("home")
    body = "\n".join(_short(part, LONGEST_PART) for part in parts)
    return Message(table.id, _short(f"{label} · {name}", LONGEST_TITLE), body, url, count, awaits)


def _waiting_label(table: Table, seat: Seat | None) -> str:
    if seat and seat.awaits_person and not seat.plays_itself:
        return wording.TAGS[Notice.Kind.YOUR_TURN]
    invited = seat and seat.status == Seat.Status.INVITED and table.status == Table.Status.WAITING
    return wording.TAGS[Notice.Kind.INVITED] if invited else ""


def _short(text: str, most: int) -> str:
    # Truncator does not count combining marks, so cut again.
    return Truncator(text).chars(most)[:most]
