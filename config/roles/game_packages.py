"""What the web server says of game packages as it starts."""

import logging
from collections.abc import Iterator

from django.db import DatabaseError, connection
from django.db.models import Count

from games.domain import missing_games
from games.models import Table
from games.web import boards
from rules_engine import registry
from rules_engine.phrases import counted, listing

logger = logging.getLogger(__name__)


def report() -> None:
    for failure in registry.failures():
        logger.error("%s", failure)
    for package in registry.installed():
        slugs = list(dict.fromkeys(game.slug for game in package.games))
        logger.info("The package %s adds %s.", package.distribution, listing(slugs))
        for slug in slugs:
            # This logs a board that fails to load.
            boards.assets_for(slug)
    try:
        for words in _missing():
            logger.warning("%s", words)
    except DatabaseError:
        # The server starts without its database, and says so to each request.
        pass
    finally:
        connection.close()


def _missing() -> Iterator[str]:
    running = Table.objects.filter(status=Table.Status.PLAYING)
    for slug, rules, count in running.values_list("slug", "rules").annotate(Count("pk")).order_by("slug"):
        if missing_games.is_missing(missing_games.game_of(slug, rules)):
            yield f"The game {slug}, rules {rules}, is not installed. Waiting: {counted(count, 'table')}."
