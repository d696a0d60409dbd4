"""Turning a person's feed into pushes for one device, and sending those that still matter.

A crash may repeat a push. The repeat has the same tag, so it replaces the first.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Table
from games.models.push import Device, Push, Topic
from games.models.talk import ChatLine
from games.notices import feed, quiet_hours, relevance
from games.notices.outbound import http, pool
from games.notices.push import logins, messages, sending, topics
from games.notices.push.messages import Message
from games.services.playing import talk
from games.store import lookup, pushes
from games.wording.nicknames import with_nicknames

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
# `serve` starts no push after this long, so that it ends within the lease and frees its thread.
SERVE_SECONDS = 5
# How long a device rests after each failure in a row. The last one repeats.
RESTS = [timedelta(seconds=seconds) for seconds in (2, 10, 60, 300, 1800, 3600)]
LONGEST_RETRY_AFTER = timedelta(hours=6)
BATCH = 500


def submit(device_id: str) -> None:
    pool.submit(pool.PUSH, serve, device_id)


def serve(device_id: str) -> None:
    now, began = timezone.now(), time.monotonic()
    row = Device.objects.filter(pk=device_id)
    if not row.filter(leased_until__lte=now, resting_until__lte=now).update(leased_until=now + LEASE):
        return
    for device in row.select_related("user", "token"):
        if not logins.is_alive(device):
            # Match the key, so that a device whose browser has just got a new session is kept.
            row.filter(session_key=device.session_key).delete()
            break
        _collect(device)
        for group in _due_groups(device, now):
            if time.monotonic() - began > SERVE_SECONDS or not _attempt(device, group):
                break
    row.filter(leased_until=now + LEASE).update(leased_until=timezone.now())


def mark_seen(device: Device, table_id: str) -> None:
    """The table is on this device's screen, so it need not be told what has happened there so far."""
    _collect(device)
    seen = device.pushes.filter(Q(notice__table=table_id) | Q(line__table=table_id))
    if seen.exists():
        seen.delete()


def _collect(device: Device) -> None:
    if feed.head(device.user_id).last <= device.cursor:
        return
    with transaction.atomic():
        row = Device.objects.filter(pk=device.pk)
        for locked in row.select_for_update():
            notices = list(feed.following(locked.user_id, locked.cursor)[:BATCH])
            Push.objects.bulk_create(
                Push(device=locked, notice=notice, due_at=notice.created_at + pushes.WAIT)
                for notice in notices
            )
            if notices:
                row.update(cursor=notices[-1].number)


def _due_groups(device: Device, now: datetime) -> Iterator[list[Push]]:
    """The pushes that share each notification. Tests come first, and only they are sent in quiet hours."""
    user = device.user
    device.pushes.filter(due_at__lt=now - sending.KEPT).delete()
    waiting = device.pushes.select_related("notice", "line").order_by("pk")
    if tests := list(waiting.filter(notice=None, line=None)):
        yield tests
    if quiet_until := quiet_hours.end_of_quiet(now, user.quiet_from, user.quiet_until, user.zone):
        if not waiting.filter(notice=None, line=None).exists():
            Device.objects.filter(pk=device.pk).update(resting_until=quiet_until)
        return
    groups: dict[str, list[Push]] = defaultdict(list)
    for push in waiting.filter(due_at__lte=now):
        if push.notice:
            groups[messages.tag_of(push.notice)].append(push)
        elif push.line:
            groups[push.line.table_id].append(push)
    yield from groups.values()


def _attempt(device: Device, group: list[Push]) -> bool:
    """Returns whether the device can be sent more."""
    is_test = group[0].notice_id is None and group[0].line_id is None
    user = device.user
    try:
        message = messages.of_test(lookup.awaiting_count(user.pk)) if is_test else _compose(user, group)
    except DatabaseError:
        raise
    except Exception as error:
        # One that cannot be worded must not hold up the rest. Mail and the page still tell of it.
        logger.error("A push to %s could not be written: %s", device, type(error).__name__)
        message = None
    result = sending.send(device, message) if message else None
    worked = result is None or not result.error
    # A 400 or a 413 is about this message, and a retry would hold up the others for nothing.
    if worked or is_test or (result and result.http_status in (400, 413)):
        Push.objects.filter(pk__in=[push.pk for push in group]).delete()
    if result:
        _record(device, result)
    return worked


def _compose(user: User, group: list[Push]) -> Message | None:
    """Reads the table afresh, so that a turn that has just been taken is dropped."""
    wanted = topics.wanted_by(user) if user.is_active else []
    notices = [push.notice for push in group if push.notice and topics.of(push.notice) in wanted]
    lines = [push.line for push in group if push.line and Topic.CHAT in wanted]
    if not notices and not lines:
        return None
    table_id = notices[0].table_id if notices else lines[0].table_id
    table = next(map(with_nicknames, lookup.tables([table_id])), None) if table_id else None
    notices = [notice for notice in notices if relevance.still_matters(notice, table)]
    count = lookup.awaiting_count(user.pk)
    if table is None:
        return messages.of_news(notices[-1], count) if notices else None
    lines = _unread(table, user, lines)
    return messages.of_table(table, user.pk, notices, lines, count) if notices or lines else None


def _unread(table: Table, user: User, lines: list[ChatLine]) -> list[ChatLine]:
    seat = table.seat_of(user.pk)
    if not (lines and seat and talk.is_open_to(table, seat)):
        return []
    return list(talk.lines(table, user).filter(pk__in=[line.pk for line in lines], number__gt=seat.chat_read))


def _record(device: Device, result: http.PostResult) -> None:
    now, row = timezone.now(), Device.objects.filter(pk=device.pk)
    if result.http_status in (404, 410):
        row.delete()
    elif result.error:
        asked = min(timedelta(seconds=result.retry_after), LONGEST_RETRY_AFTER)
        failures = min(device.failures + 1, len(RESTS))
        row.update(failures=failures, error=result.error, resting_until=now + max(RESTS[failures - 1], asked))
    else:
        device.failures = 0
        row.update(failures=0, error="", succeeded_at=now)
