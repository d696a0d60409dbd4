"""Writing and reading a table's chat, which only its seats see, and a player's private note."""

import hashlib
import math
import re
import unicodedata
from datetime import timedelta

from django.db import transaction
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from accounts.models import User
from games.domain.refusals import Forbidden, Invalid, Throttled, WrongStatus
from games.models import Seat, Table
from games.models.blocks import Block
from games.models.talk import LONGEST_KEY, LONGEST_LINE, LONGEST_NOTE, ChatLine, Note
from games.services.locked.change import Change, changing
from games.store import lookup, pushes, sql

# Both are for each person, so that nobody can use up another's share.
MOST_LINES = 500
LINES_A_MINUTE = 10
MINUTE = timedelta(minutes=1)
KEY_PATTERN = re.compile(rf"[\w-]{{0,{LONGEST_KEY}}}", re.ASCII)
# Control characters other than tab and line feed, lone surrogates, and bidirectional text controls.
_HARMFUL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def say(table_id: str, user: User, text: str, key: str = "") -> ChatLine:
    """Adds a chat line, unless it is a retry: the same text and key or, with no key, within a minute."""
    with changing(table_id) as change:
        seat = _chatting_seat(change.table, user)
        text = _one_line(text)
        if not KEY_PATTERN.fullmatch(key):
            raise Invalid("key", f"A key is up to {LONGEST_KEY} letters, digits, hyphens and underscores.")
        mine = change.table.chat.filter(author=user)
        repeats = mine if key else mine.filter(created_at__gt=change.now - MINUTE)
        if earlier := repeats.filter(key=key, text=text).first():
            return earlier
        _require_room(change, mine)
        change.table.chat_length += 1
        seat.chat_read = change.table.chat_length
        line = change.table.chat.create(
            number=change.table.chat_length,
            seat=seat.number,
            author=user,
            text=text,
            key=key,
            created_at=change.now,
        )
        pushes.add_chat(change.table, line)
        return line


def lines(table: Table, user: User) -> QuerySet[ChatLine]:
    """The chat as this player sees it, oldest first: without the lines of anyone they have blocked."""
    _chatting_seat(table, user)
    if not table.chat_length:
        return ChatLine.objects.none()
    heard = table.chat.filter(number__lte=table.chat_length).exclude(author__in=_shunned(user))
    return heard.order_by("number")


def writer(table: Table, line: ChatLine) -> tuple[int, str]:
    """The seat and name of whoever wrote a line. Before the start, people leave and seats are shuffled."""
    if seat := table.seat_of(line.author_id):
        return seat.number, seat.name
    if line.author:
        return line.seat, line.author.username
    then = table.all_seats[line.seat]
    is_theirs = table.started_at and line.created_at >= table.started_at
    return line.seat, then.name if is_theirs else "Former player"


def mark_read(table_id: str, user: User, number: int) -> None:
    """Notes that the user has read the chat as far as this line. The mark never goes back."""
    table = lookup.table(table_id)
    seat, number = _chatting_seat(table, user), min(number, table.chat_length)
    # Only this person sees the mark, so it needs neither the table's lock nor an announcement.
    Seat.objects.filter(pk=seat.pk, user=user, chat_read__lt=number).update(chat_read=number)


def unread_count(user: User) -> Case:
    """For a query of this person's seats: how many lines await them at each."""
    unread = ChatLine.objects.filter(table=OuterRef("table"), number__gt=OuterRef("chat_read"))
    theirs = unread.exclude(author=user).exclude(author__in=_shunned(user))
    count = Coalesce(Subquery(theirs.values("table").annotate(count=Count("pk")).values("count")), 0)
    return Case(When(status=Seat.Status.TAKEN, table__chat_length__gt=F("chat_read"), then=count), default=0)


def is_open_to(table: Table, seat: Seat | None) -> bool:
    """Whether the seat's person may read and write the chat. Someone who is only invited may not."""
    return seat is not None and seat.status == Seat.Status.TAKEN and table.status != Table.Status.CANCELLED


def _shunned(user: User) -> QuerySet[User]:
    blocked = Block.objects.filter(by=user).values("blocked")
    return User.objects.filter(Q(pk__in=blocked) | Q(owner__in=blocked))


def note(table: Table, user: User) -> str:
    _require_notes(table, user)
    return sql.note(table.id, user.pk)


class NoteChanged(Exception):
    """The note was saved from somewhere else since it was read, and now says `text`."""

    def __init__(self, text: str) -> None:
        self.text = text


def note_version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def set_note(table_id: str, user: User, text: str, version: str | None = None) -> str:
    """Replaces the user's note. The table's row is not touched, so nobody else can tell.

    Given the `version` that was edited, it raises `NoteChanged` rather than erase anything newer.
    """
    table = lookup.table(table_id)
    _require_notes(table, user)
    text = _HARMFUL.sub("", text).strip()
    if len(text) > LONGEST_NOTE:
        raise Invalid("text", f"A note may have {LONGEST_NOTE} characters, and this has {len(text)}.")
    with transaction.atomic():
        stored, _ = Note.objects.select_for_update().get_or_create(table=table, user=user)
        if version not in (None, note_version(stored.text)) and stored.text not in text:
            raise NoteChanged(stored.text)
        stored.text = text
        stored.save(update_fields=["text"])
    return text


def _seat(table: Table, user: User) -> Seat:
    lookup.require_visible(table, user.pk)
    seat = table.seat_of(user.pk)
    if seat is None:
        raise Forbidden("Chat and notes are for those with a seat at this table.")
    return seat


def _chatting_seat(table: Table, user: User) -> Seat:
    seat = _seat(table, user)
    if table.status == Table.Status.CANCELLED:
        raise WrongStatus("The table was cancelled, and its chat is closed.")
    if not is_open_to(table, seat):
        raise WrongStatus("Accept the invitation to join the chat.")
    return seat


def _require_notes(table: Table, user: User) -> None:
    _seat(table, user)
    if table.started_at is None:
        raise WrongStatus("Notes open when the game starts.")


def _one_line(text: str) -> str:
    text = " ".join(filter(None, (_HARMFUL.sub("", word) for word in text.split())))
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in text):
        raise Invalid("text", "Write something first.")
    if len(text) > LONGEST_LINE:
        raise Invalid("text", f"A message may have {LONGEST_LINE} characters, and this has {len(text)}.")
    return text


def _require_room(change: Change, mine: QuerySet[ChatLine]) -> None:
    times = list(mine.order_by("-number").values_list("created_at", flat=True))
    if len(times) >= MOST_LINES:
        raise Forbidden(f"You have sent {MOST_LINES} messages at this table, which is the most allowed.")
    if len(times) >= LINES_A_MINUTE:
        wait = math.ceil((times[LINES_A_MINUTE - 1] + MINUTE - change.now).total_seconds())
        if wait > 0:
            raise Throttled(f"You can send {LINES_A_MINUTE} messages a minute. Wait a moment.", wait)
