"""Starting a new timeline after a restore: ids, cursors and prompts issued since the backup become invalid.

The backup cannot say how far each counter went after it was made, nor whether it has been restored before. So
each counter jumps to a number taken from the current time, which grows faster than any of them.
"""

import logging
from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.core.cache import cache
from django.db.models import AutoField, BigAutoField, F
from django.utils import timezone

from accounts.models import User
from games.domain.refusals import TableDamaged
from games.domain.table_events import TableRestored
from games.models import Notice, Table
from games.models.feed import FeedHead
from games.models.push import Device
from games.models.webhooks import Webhook
from games.operations import database
from games.services.locked import autoplay, log, turns
from games.services.locked.change import changing

logger = logging.getLogger(__name__)

EPOCH = datetime(2025, 1, 1, tzinfo=UTC)
_CACHE_KEY = "timeline"


def start() -> None:
    """Runs inside the restore's transaction, on the migrated database."""
    milliseconds = max((timezone.now() - EPOCH) // timedelta(milliseconds=1), 1)
    # Seconds are for the 32-bit columns, whose counters grow slowly.
    seconds = milliseconds // 1000
    _skip_ids(milliseconds, seconds)
    _expire_feed_cursors(milliseconds)
    cache.set(_CACHE_KEY, milliseconds, None)
    Table.objects.update(timeline=F("timeline") + milliseconds)
    # Jump the chat's numbers, so that a client whose cursor is at a lost line still gets every new one.
    Table.objects.filter(chat_length__lt=seconds).update(chat_length=seconds)
    for table_id in list(Table.objects.filter(status=Table.Status.PLAYING).values_list("pk", flat=True)):
        try:
            _resume(table_id)
        except TableDamaged:
            logger.warning("Table %s is damaged, so its players are not told of the restore.", table_id)


def cache_key(name: str) -> str:
    """A key whose value a restore discards. The cache is not cleared, since Redis may hold others' data."""
    return f"{name}:{cache.get(_CACHE_KEY, 0)}"


def _skip_ids(long_id: int, short_id: int) -> None:
    """Skips ids that may have been used since the backup: verification links and Message-IDs contain them."""
    for model in apps.get_models():
        if isinstance(key := model._meta.pk, AutoField):
            least = long_id if isinstance(key, BigAutoField) else short_id
            database.continue_ids_after(model, max(database.last_id(model), least))


def _expire_feed_cursors(jump: int) -> None:
    """Renumbers each feed past every existing cursor, so that clients are told to reload their tables."""
    headless = User.objects.filter(feed_head__isnull=True).values_list("pk", flat=True)
    FeedHead.objects.bulk_create([FeedHead(user_id=user_id) for user_id in headless], batch_size=500)
    FeedHead.objects.update(last=F("last") + jump, pruned=F("pruned") + jump)
    Notice.objects.filter(number__isnull=False).update(number=F("number") + jump)
    Webhook.objects.update(cursor=F("cursor") + jump)
    Device.objects.update(cursor=F("cursor") + jump)


def _resume(table_id: str) -> None:
    """Restarts each open turn, since its player may have moved after the backup and think that it is done."""
    with changing(table_id) as change:
        log.note(change, TableRestored())
        for seat in change.seats:
            if seat.awaits_person:
                # With the deadline cleared first, the turn gets back all the time that it began with.
                seat.deadline = None
                turns.start_turn(change, seat)
        autoplay.open_new_turns(change)
