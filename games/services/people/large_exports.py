"""Having a worker write an export a part at a time, and keeping it for a while."""

import logging
import zlib
from collections.abc import Iterator
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.models.exports import Export
from games.services.people import exports
from games.work import due_work, enqueue

logger = logging.getLogger(__name__)

ADVANCE = "games.tasks.exports.advance"
KEPT_FOR = timedelta(days=1)


def find(user: User) -> Export | None:
    return Export.objects.filter(user=user).defer("table_ids").first()


@transaction.atomic
def ask(user: User) -> None:
    """Begins a new export in place of the last, unless one is under way."""
    lock_accounts(user.pk)
    Export.objects.filter(user=user).exclude(status=Export.Status.WORKING).delete()
    now = timezone.now()
    start = {"asked_at": now, "due_at": now + due_work.LEASE, "table_ids": lambda: exports.table_ids(user)}
    export, created = Export.objects.get_or_create(start, user=user)
    if created:
        enqueue.after_commit(ADVANCE, export.pk)


def read(export: Export) -> Iterator[bytes]:
    """Fetches all the parts at once, so that a newer export cannot take some away half way."""
    parts = list(export.parts.order_by("number").values_list("data", flat=True))
    if len(parts) != export.parts_done:
        raise Export.DoesNotExist
    return map(zlib.decompress, parts)


def advance(export_id: int) -> None:
    """Writes one part and queues the next, or deletes an export whose time is up."""
    export = Export.objects.filter(pk=export_id).select_related("user").first()
    if export is None:
        return
    # Matches nothing if another worker advances the export first. This worker's part is then discarded.
    unchanged = Export.objects.filter(pk=export_id, parts_done=export.parts_done, status=export.status)
    if export.status != Export.Status.WORKING:
        unchanged.filter(asked_at__lte=timezone.now() - KEPT_FOR).delete()
        return
    try:
        text = exports.part(export.user, export.table_ids, export.parts_done)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.error("Export %s failed: %s", export_id, type(error).__name__)
        unchanged.update(status=Export.Status.FAILED, due_at=export.asked_at + KEPT_FOR)
        return
    data, done = zlib.compress(text.encode()), export.parts_done + 1
    more = done < exports.count_parts(export.table_ids)
    status = Export.Status.WORKING if more else Export.Status.READY
    due_at = timezone.now() + due_work.LEASE if more else export.asked_at + KEPT_FOR
    with transaction.atomic():
        # So that a deletion of the account never misses a part that is being added.
        lock_accounts(export.user_id)
        if unchanged.update(parts_done=done, status=status, due_at=due_at):
            export.parts.create(number=done, data=data)
            if more:
                enqueue.after_commit(ADVANCE, export_id)
