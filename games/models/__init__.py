"""Fields and constraints. Whatever has side effects belongs in `games.services`.

The models of play itself are named here; the others are imported from their modules.
"""

from games.models import (  # noqa: F401
    blocks,
    clubs,
    exports,
    feed,
    ladders,
    mail,
    push,
    ratings,
    reports,
    reviews,
    rulings,
    talk,
    tournaments,
    webhooks,
)
from games.models.heartbeat import Heartbeat, Outage
from games.models.log import Entry
from games.models.notices import Notice
from games.models.seats import Seat
from games.models.tables import Table

__all__ = ["Entry", "Heartbeat", "Notice", "Outage", "Seat", "Table"]
