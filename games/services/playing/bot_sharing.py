"""Sharing the bots' worker between accounts, round robin.

A table's bots count against the account that opened it. Each account has one place in the worker's queue,
recorded as a ticket in the cache. While the ticket exists, other tasks for that account do nothing. The task
that has the ticket plays one table briefly, then queues the account's next table. Losing a ticket loses no
work, since the seats stay due.
"""

import secrets
from dataclasses import replace
from datetime import datetime

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Seat
from games.services.playing import bots
from games.store import bot_backlog
from games.work import due, due_work, enqueue

# Short, because a killed worker's ticket holds up its account for this long.
TICKET_SECONDS = 5


def take_turn(table_id: str, ticket: str = "") -> None:
    """Plays the table's bots if it is their account's turn. Only this module gives out tickets."""
    account = bot_backlog.account_of(table_id)
    key = f"bots:ticket:{account}"
    if not (cache.add(key, ticket, TICKET_SECONDS) or (ticket and cache.get(key) == ticket)):
        return
    try:
        due_work.attempt(bots.play_bots, table_id, due.BOTS.field)
        _send_to_back(table_id)
    finally:
        # Release the ticket before choosing the next table. Otherwise a task that arrived in between would do
        # nothing, and its table would be missed.
        cache.delete(key)
    # Include leased seats, since their tasks may have found the ticket taken and done nothing. Seats that
    # were postponed after a failure are due later still, and are left out.
    if following := bot_backlog.next_table(account, timezone.now() + due_work.LEASE):
        ticket = secrets.token_hex(8)
        if cache.add(key, ticket, TICKET_SECONDS):
            enqueue.send(enqueue.PLAY_BOTS, following, ticket)


def _send_to_back(table_id: str) -> None:
    """Leases this table's remaining bot moves, which puts them behind the account's other tables."""

    def seats(now: datetime) -> QuerySet[Seat]:
        return Seat.objects.filter(table=table_id)

    if bot_backlog.with_moves([table_id]):
        due_work.lease(replace(due.BOTS, rows=seats), timezone.now(), due_work.CLAIM_SIZE)
