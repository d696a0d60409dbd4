"""Giving a table a shared deal, and opening the deal. The perspective keeps it secret in between."""

from django.db.models import Q
from django.utils import timezone

from games.models import Table
from games.models.shared_deals import SharedDeal


def attach(table: Table, deal: SharedDeal) -> None:
    """Gives the deal to a table that has not started. It saves nothing.

    Seats stay as listed, since a seat's number decides its cards. The table is private, since whoever watched
    it would learn cards that are still to be played elsewhere.
    """
    table.deal, table.seed = deal, deal.seed
    table.seating, table.visibility = Table.Seating.LISTED, Table.Visibility.PRIVATE


def open_now(deal_id: int) -> None:
    """Opens the deal for good. A repeat changes nothing."""
    now = timezone.now()
    SharedDeal.objects.filter(Q(opens_at=None) | Q(opens_at__gt=now), pk=deal_id).update(opens_at=now)
