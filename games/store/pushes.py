"""Queuing chat for Web Push. Everything else about push is in `games.notices.push`."""

from datetime import timedelta

from games.models import Table
from games.models.push import Device, Push
from games.models.talk import ChatLine

# A push waits this long, so that someone who is already at the table is not called to it.
WAIT = timedelta(seconds=5)


def add_chat(table: Table, line: ChatLine) -> None:
    """Chat is not in the feed, so each line is queued for the other players' devices as it is written."""
    # Someone who is only invited is not in the chat.
    seated = [seat for seat in table.all_seats if seat.status == seat.Status.TAKEN]
    readers = [seat.user_id for seat in seated if seat.user_id not in (None, line.author_id)]
    # Lock the devices. If one were deleted before the commit, the chat line would fail with its push.
    devices = Device.objects.filter(user__in=readers).order_by("pk").select_for_update(no_key=True)
    Push.objects.bulk_create(Push(device=one, line=line, due_at=line.created_at + WAIT) for one in devices)
