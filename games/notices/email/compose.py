"""Composes a mail from what its reader may see: either one table in full, or links to several tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.user import MailMode
from games.domain import missing_games
from games.domain.text import one_line
from games.models import Entry, Notice, Seat, Table
from games.notices import news, wording
from games.notices.email import choices, match_mail, reply_addresses
from games.notices.email.envelope import Envelope, build_message
from games.notices.relevance import ABOUT_A_TURN, URGENT, WARNINGS
from games.perspective import HistoryStep, Perspective
from games.services.locked import turns
from games.store import lookup
from games.wording.nicknames import with_nicknames

MOST_STEPS = 200
# A longer list of choices gives the moves without their labels.
MOST_LABELS = 20
# The most open turns that a summary lists as reminders, besides those that it was sent for.
MOST_REMINDERS = 50
ON_MY_BEHALF = (Entry.By.QUEUE, Entry.By.STAND_IN, Entry.By.SITE)


@dataclass(frozen=True)
class Item:
    """One table, or one piece of other news, in a list of links."""

    title: str
    sentences: list[str]
    deadline: datetime | None
    url: str


def compose(
    user: User, address: str, notices: Sequence[Notice], tables: dict[str | None, Table]
) -> EmailMessage:
    envelope = Envelope(user, address, notices[0].mail_key)
    notices = wording.by_priority(notices)
    first = tables.get(notices[0].table_id)
    is_digest = user.mail_mode == MailMode.DIGEST and not any(notice.kind in URGENT for notice in notices)
    told = {notice.table_id for notice in notices if notice.kind in ABOUT_A_TURN}
    # A summary also lists the person's other open turns, so that the count in its subject is right.
    untold = list(_open_turns(user).exclude(table__in=told - {None}).values_list("table", flat=True))
    one_table = first and first.seat_of(user.pk) and all(notice.table_id == first.id for notice in notices)
    if first and one_table and not (is_digest and untold):
        seen = Perspective(first, user.pk)
        return about_table(envelope, seen, wording.TAGS[notices[0].kind], _sentences(notices, first))
    by_table: dict[str | None, list[Notice]] = {}
    for notice in notices:
        by_table.setdefault(notice.table_id or f"about {notice.detail}", []).append(notice)
    reminders = {table.id: with_nicknames(table) for table in lookup.tables(untold[:MOST_REMINDERS])}
    for table_id in reminders:
        by_table.setdefault(table_id, []).append(Notice(user=user, kind=Notice.Kind.YOUR_TURN))
    items = [
        _item(user, group, tables.get(key) or reminders.get(key or "")) for key, group in by_table.items()
    ]
    items.sort(key=lambda item: item.deadline or lookup.NO_DEADLINE)
    subject = _summary_subject(user, notices, len(told) + len(untold), is_digest)
    context = {
        "items": items,
        "other_turns": len(untold) - len(reminders),
        "home_url": f"{settings.KINGPOST_SITE_URL}/",
    }
    return build_message(envelope, subject, "summary", context)


def _open_turns(user: User) -> QuerySet[Seat]:
    """The seats that await this person, except those whose move will be played automatically."""
    return lookup.seats_awaiting(user.pk).filter(Q(autoplay_at=None) | Q(partly_automatic=True))


def about_table(envelope: Envelope, seen: Perspective, tag: str, sentences: list[str]) -> EmailMessage:
    table, seat = seen.table, seen.seat
    title = wording.title(table, envelope.user.pk)
    if missing_games.is_missing(table.game):
        item = Item(title, sentences, None, table.url)
        brief = {"items": [item], "other_turns": 0, "home_url": f"{settings.KINGPOST_SITE_URL}/"}
        return build_message(envelope, f"[{tag}] {title} ({table.id[:4]})", "summary", brief, thread=table.id)
    offered = choices.numbered(seen.choices) if seen.my_turn and not table.game.match else {}
    reply_to = reply_addresses.reply_address(seat, seen.choices) if seat and offered else None
    written = choices.with_names(seen.choices, table.game, table.names)
    since = seen.steps_since_my_move
    steps = seen.latest(min(since, MOST_STEPS))
    context = {
        "table": seen.redacted_table,
        "title": title,
        "tag": tag,
        "sentences": sentences,
        "heading_says_it": tag == wording.TAGS[Notice.Kind.YOUR_TURN],
        "deadline": _deadline(seat),
        "dropped": seen.dropped if seen.my_turn else (),
        "has_moved": bool(seat and seat.last_move_step),
        "steps_left_out": max(since - MOST_STEPS, 0),
        "steps": [(step.text, _was_for_me(step, seen)) for step in steps],
        "position": [(drawn, list(lines)) for drawn, lines in groupby(seen.description, _is_drawing)],
        "choices": {n: replace(c, move=written.get(c.move, c.move)) for n, c in offered.items()},
        "other_turns": _open_turns(envelope.user).exclude(table=table.id).count(),
        "home_url": f"{settings.KINGPOST_SITE_URL}/",
        "choices_left_out": len(seen.choices) - len(offered) if offered else 0,
        "labelled": len(offered) <= MOST_LABELS,
        "can_reply": reply_to is not None,
    }
    if table.game.match and table.started_at:
        asked = seen.round_choices(seen.step_count) if seen.my_turn else {}
        reply_to = reply_addresses.match_address(seat, seen.step_count, asked) if seat and asked else None
        # Each round says how it stands, so the moves of a dozen rounds are left out.
        told = [step for step in steps if _is_news_in_a_match(step, seen)]
        context |= match_mail.context(seen, asked) | {
            "steps": [(step.text, _was_for_me(step, seen)) for step in told],
            "steps_left_out": 0,
            "can_reply": reply_to is not None,
        }
    # Mail programs that thread by subject ignore a tag in brackets (RFC 5256).
    subject = f"[{tag}] {title} ({table.id[:4]})"
    return build_message(envelope, subject, "table", context, thread=table.id, reply_to=reply_to)


def _was_for_me(step: HistoryStep, seen: Perspective) -> bool:
    return step.seat == seen.number and step.by in ON_MY_BEHALF


def _is_news_in_a_match(step: HistoryStep, seen: Perspective) -> bool:
    """A move that was chosen for me, or something that happened to the table and not in a round."""
    if step.seat is not None:
        return _was_for_me(step, seen) and step.by != Entry.By.SITE
    return not any("round" in event.data for event in step.events)


def _is_drawing(line: str) -> bool:
    """A line with no word in it is part of a board, and needs its columns kept."""
    return not re.search(r"[A-Za-z]{3}", line)


def _deadline(seat: Seat | None) -> datetime | None:
    """The deadline to show, counted from the turn's first warning (perhaps this mail) so it is never late."""
    if seat is None or not seat.awaits_person or seat.deadline is None:
        return None
    warnings = Notice.objects.filter(
        user=seat.user_id, table=seat.table_id, turn=seat.turn, kind__in=WARNINGS
    )
    first = warnings.aggregate(at=Min("mailed_at"))["at"] if seat.warnings_given else None
    return turns.fair_deadline(seat, first or timezone.now())


def _sentences(notices: Sequence[Notice], table: Table | None) -> list[str]:
    """One sentence for each notice. Of several about the same turn, only the most important is kept."""
    lesser = [notice for notice in notices if notice.kind in ABOUT_A_TURN][1:]
    said = (one_line(wording.sentence(notice, table), 400) for notice in notices if notice not in lesser)
    return list(dict.fromkeys(said))


def _item(user: User, notices: list[Notice], table: Table | None) -> Item:
    sentences = _sentences(notices, table)
    if table is None:
        told = news.of(notices[0])
        return Item(told.title, sentences, None, told.url)
    if table.seat_of(user.pk) is None:
        # The table may be private, so neither its players nor its link is given.
        return Item(table.game.title, sentences, None, f"{settings.KINGPOST_SITE_URL}/")
    return Item(wording.title(table, user.pk), sentences, _deadline(table.seat_of(user.pk)), table.url)


def _summary_subject(user: User, notices: Sequence[Notice], awaiting: int, is_digest: bool) -> str:
    """`notices` must be in order of priority."""
    turn = f"your turn at {awaiting} {'table' if awaiting == 1 else 'tables'}"
    alarms = [notice.kind for notice in notices if notice.kind in WARNINGS]
    if is_digest:
        today = timezone.localtime(timezone=user.zone)
        return f"Your digest for {today.day} {today:%B}" + (f": {turn}" if awaiting else "")
    if alarms:
        return f"{wording.TAGS[alarms[0]]} ({turn})"
    has_turns = any(notice.kind in ABOUT_A_TURN for notice in notices)
    return turn.capitalize() if has_turns else wording.TAGS[notices[0].kind]
