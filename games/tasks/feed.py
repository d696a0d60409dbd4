"""Pruning old notices from the feed."""

from datetime import datetime

from celery import shared_task
from django.core.cache import cache

from games.notices import feed_pruning
from games.work import enqueue

PRUNE = "games.tasks.feed.prune"
PRUNE_EVERY_SECONDS = 3600


def find_due(now: datetime) -> None:
    # The cache only limits how often this runs. Losing the key does no harm.
    if cache.add("feed-pruned", True, PRUNE_EVERY_SECONDS):
        enqueue.send(PRUNE, 0)


@shared_task
def prune(after_id: int) -> None:
    if (last_id := feed_pruning.prune(after_id)) is not None:
        enqueue.send(PRUNE, last_id)
