"""Fields and constraints. Whatever has side effects belongs in `games.services`."""

from games.models.heartbeat import Heartbeat
from games.models.log import Entry
from games.models.notices import Notice
from games.models.seats import Seat
from games.models.tables import Table

__all__ = ["Entry", "Heartbeat", "Notice", "Seat", "Table"]
