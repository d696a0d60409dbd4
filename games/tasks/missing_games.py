"""Finding the running tables whose game has been removed, or has come back."""

from datetime import datetime

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q

from games.models import Seat, Table
from games.operations import timelines
from rules_engine import registry

# The installed games change only at a restart, so tables are searched only when the cached list differs.
# The list expires after this long, to catch a table that an old process stopped during the restart.
LOOK_AGAIN_SECONDS = 3600


def find_due(now: datetime) -> None:
    """Makes their clocks due. The check of a clock stops or restarts its table."""
    installed = sorted((game.slug, game.rules) for game in registry.versions())
    key = timelines.cache_key("installed-games")
    if cache.get(key) == installed:
        return
    known = Q(*(Q(slug=slug, rules=rules) for slug, rules in installed), _connector=Q.OR)
    awaits = Q(Exists(Seat.objects.filter(table=OuterRef("pk"), awaited=True)))
    tables = Table.objects.filter((known & ~awaits) | (~known & awaits), status=Table.Status.PLAYING)
    for table_id in list(tables.values_list("pk", flat=True)):
        Seat.objects.filter(table=table_id, number=0).update(clock_due_at=now)
    cache.set(key, installed, LOOK_AGAIN_SECONDS)
