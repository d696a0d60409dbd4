"""One short transaction on one table: lock it, change it in memory, write what changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.domain import missing_games, round_results
from games.domain.refusals import Forbidden, NotFound, WrongStatus
from games.models import Entry, Notice, Seat, Table
from games.models.blocks import has_blocked
from games.store import lookup, positions, sql
from games.work import enqueue, pubsub
from rules_engine.referee import Position

STATUS_WORDS: dict[str, str] = {
    Table.Status.WAITING: "The game has not started yet.",
    Table.Status.PLAYING: "The game has already started.",
    Table.Status.FINISHED: "The game is over.",
    Table.Status.CANCELLED: "The table was cancelled.",
}


class Change:
    """A locked table. `save` writes every field that has changed, even a JSON field edited in place."""

    def __init__(self, table: Table) -> None:
        self.table = table
        # Read after the lock, so that times never run backwards in a log.
        self.now = timezone.now()
        # Set by `deadlines.catch_up` during an outage: no clock has run since then.
        self.down_since: datetime | None = None
        self.entries: list[Entry] = []
        self.notices: list[Notice] = []
        # Seats whose person has been given a turn, and has yet to be told.
        self.new_turns: list[Seat] = []
        self._stored_table = sql.as_stored(table)
        self._stored_seats = {seat.pk: sql.as_stored(seat) for seat in self.seats}

    @property
    def seats(self) -> list[Seat]:
        return self.table.all_seats

    @cached_property
    def position(self) -> Position:
        return positions.current(self.table, self._stored_table["log_length"])

    def seat_held_by(self, user: User) -> Seat:
        lookup.require_visible(self.table, user.pk)
        seat = self.table.seat_of(user.pk)
        if seat is None:
            raise Forbidden("You have no seat at this table.")
        return seat

    def seat_played_by(self, user: User) -> Seat:
        """The person's seat in a running game that they have not left."""
        seat = self.seat_held_by(user)
        self.require(Table.Status.PLAYING)
        if seat.left:
            raise Forbidden("You have left this game.")
        return seat

    def require(self, status: Table.Status) -> None:
        if self.table.status != status:
            raise WrongStatus(STATUS_WORDS[self.table.status])
        if status == Table.Status.PLAYING:
            missing_games.require_installed(self.table.game)
            if not any(seat.awaited for seat in self.seats):
                raise WrongStatus("This game has just been installed again. Its tables restart in a moment.")

    def tell(
        self,
        seat: Seat,
        kind: Notice.Kind,
        from_seat: Seat | None = None,
        mail: bool = True,
        detail: str = "",
    ) -> None:
        """Leaves a notice for the seat's person, unless it comes from someone whom they have blocked."""
        sender = from_seat.user if from_seat else None
        if seat.user_id is None or (sender and has_blocked(seat.user_id, sender)):
            return
        # Nobody waits for a player of the daily deals.
        mail = mail and self.table.day is None
        delay = settings.KINGPOST_MAIL_DELAY if kind == Notice.Kind.YOUR_TURN else 0
        notice = Notice(
            user_id=seat.user_id,
            table=self.table,
            kind=kind,
            turn=seat.turn,
            from_seat=from_seat.number if from_seat else None,
            detail=detail,
            created_at=self.now,
            mail=Notice.Mail.PENDING if mail else Notice.Mail.UNWANTED,
            mail_due_at=self.now + timedelta(seconds=delay) if mail else None,
        )
        self.notices.append(notice)

    def save(self, wake_bots: bool) -> None:
        _save([self], wake_bots)

    def _add_to(self, writes: sql.Writes) -> "_Saved":
        table = self.table
        if self.entries and missing_games.is_missing(table.game):
            # Only a note can be logged without the rules. The position will be rebuilt from the log.
            table.snapshot = ""
        elif self.entries:
            table.snapshot = positions.snapshot(table, self.position)
            table.written = (table.snapshot, self.position)
            if table.day:
                table.round_results = round_results.noted(table.round_results, self.position.rounds, self.now)
        writes.insert(self.entries)
        edited = writes.update([table], [self._stored_table])
        seats = writes.update(self.seats, [self._stored_seats[seat.pk] for seat in self.seats])
        writes.insert(self.notices)
        return _Saved(
            topics={f"table:{table.pk}", *(f"user:{notice.user_id}" for notice in self.notices)}
            if edited or seats or self.notices
            else set(),
            clock_is_due=any(seat.autoplay_at and seat.clock_due_at == self.now for seat in seats),
            bot_is_due=any(seat.move_due_at == self.now for seat in seats),
        )


class _Saved(NamedTuple):
    topics: set[str]
    clock_is_due: bool
    bot_is_due: bool


def _save(changes: Sequence[Change], wake_bots: bool) -> None:
    """Writes the changes and, once they are committed, sends one message for each kind of work now due."""
    writes = sql.Writes()
    saved = {change.table.id: change._add_to(writes) for change in changes}
    writes.run()
    if topics := {topic for each in saved.values() for topic in each.topics}:
        transaction.on_commit(partial(pubsub.announce, *sorted(topics)))
    if clocks := [table_id for table_id, each in saved.items() if each.clock_is_due]:
        enqueue.after_commit(enqueue.CHECK_CLOCKS, clocks)
    if wake_bots and (bots := [table_id for table_id, each in saved.items() if each.bot_is_due]):
        enqueue.after_commit(enqueue.WAKE_BOTS, *bots)
    if mailed := {n.user_id for change in changes for n in change.notices if n.mail_due_at == change.now}:
        enqueue.after_commit(enqueue.SEND_MAIL, *sorted(mailed))


@contextmanager
def changing(table_id: str, wake_bots: bool = True) -> Iterator[Change]:
    """Nothing is written if the block raises. No search, SMTP or HTTP belongs inside it."""
    lookup.checked_id(table_id)
    with transaction.atomic():
        table = sql.locked_table(table_id)
        if table is None:
            raise NotFound
        change = Change(table)
        yield change
        change.save(wake_bots)


@contextmanager
def changing_together(table_ids: Sequence[str]) -> Iterator[list[Change]]:
    """Several tables in one transaction, which saves a commit for each.

    It leaves out any that is locked already, because waiting for one while holding others could deadlock.
    """
    with transaction.atomic():
        free = Table.objects.filter(pk__in=table_ids).select_for_update(no_key=True, skip_locked=True)
        changes = list(map(Change, lookup.tables(list(free.values_list("pk", flat=True)))))
        yield changes
        _save(changes, wake_bots=True)
