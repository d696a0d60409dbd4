"""Deleting or blocking an account while other work names it. `--postgres` gives these their row locks.

Each test stops one side in the middle of its transaction, and lets it go on only when the other side has
finished or is waiting for a lock.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Event
from time import sleep
from unittest import mock

import pytest
from django.db import connection
from django.db.models.sql import DeleteQuery

from accounts.models import User
from games.domain import written
from games.domain.refusals import Refusal
from games.models import Seat
from games.models.ratings import Rating
from games.services.competitions import announcements, clubs, members
from games.services.competitions.tournaments import entries
from games.services.locked.change import Change
from games.services.opening import lobby, plans
from games.services.people import blocks, deletion
from games.services.results import ratings
from games.store import lookup
from tests.cast import open_table, play_on, start_table
from tests.games.services.tournaments import season

pytestmark = pytest.mark.django_db(transaction=True)

NEVER = 60


def run(call):
    try:
        with suppress(Refusal):
            call()
    finally:
        connection.close()


def someone_waits():
    if connection.vendor == "sqlite":
        # Its one write lock puts whole transactions in order.
        return True
    with connection.cursor() as cursor:
        return cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0] > 0


def interleave(first, at, second):
    """Runs `second` while `first` is stopped just before its first call of `at`, an (owner, name) pair."""
    reached, go_on, real = Event(), Event(), getattr(*at)

    def stop(*args, **options):
        if not reached.is_set():
            reached.set()
            assert go_on.wait(NEVER)
        return real(*args, **options)

    with mock.patch.object(*at, stop), ThreadPoolExecutor(2) as pool:
        one = pool.submit(run, first)
        assert reached.wait(NEVER)
        other = pool.submit(run, second)
        while not (other.done() or someone_waits()):
            sleep(0.01)
        go_on.set()
        one.result(), other.result()


@pytest.fixture(autouse=True)
def no_second_attempt(monkeypatch):
    """The locks must be enough."""
    monkeypatch.setattr(deletion, "ATTEMPTS", 1, raising=False)


@pytest.mark.parametrize("deletion_first", [True, False])
def test_a_deletion_and_a_rating_both_finish(north, east, deletion_first):
    table = play_on(start_table("suit-game", north, east, rated=True))
    delete, rate = partial(deletion.delete_account, east), partial(ratings.rate, table.id)
    if deletion_first:
        interleave(delete, (DeleteQuery, "delete_batch"), rate)
    else:
        interleave(rate, (Change, "save"), delete)
    assert list(User.objects.all()) == [north]
    assert Rating.objects.get().user == north


@pytest.mark.parametrize("at", [(plans, "_check_clock"), (Change, "save")])
def test_an_invitation_that_races_a_deletion_leaves_no_seat_for_nobody(north, east, at):
    interleave(partial(open_table, "jocasta", north, east), at, partial(deletion.delete_account, east))
    assert not Seat.objects.filter(status="invited").exists()
    assert list(User.objects.all()) == [north]


@pytest.mark.parametrize("at", [(deletion, "_forget"), (DeleteQuery, "delete_batch")])
def test_a_deletion_that_races_an_invitation_leaves_no_seat_for_nobody(north, east, at):
    interleave(partial(deletion.delete_account, east), at, partial(open_table, "jocasta", north, east))
    assert not Seat.objects.filter(status="invited").exists()
    assert list(User.objects.all()) == [north]


def test_a_block_finds_a_seat_that_was_being_taken(north, east):
    table = open_table("suit-game", north, None, None, visibility="public")
    interleave(partial(lobby.join, table.id, east), (Change, "save"), partial(blocks.block, north, east))
    assert lookup.table(table.id).names == ["north", "Open seat", "Open seat"]


def test_an_organisers_deletion_and_an_entry_both_finish(north, east):
    enter = partial(entries.enter, season.made(east, **season.MATCH).pk, north, "east")
    interleave(enter, (entries, "lock_accounts"), partial(deletion.delete_account, east))
    assert list(User.objects.all()) == [north]


def test_a_deletion_and_an_announcement_both_finish(north, east):
    club = clubs.create(north, "Tuesday Club")
    members.join(club.id, east, club.invite)
    announce = partial(announcements.announce, club.id, north, "We start on Monday.")
    interleave(announce, (written, "paragraphs"), partial(deletion.delete_account, east))
    assert (list(User.objects.all()), club.announcements.count()) == ([north], 1)
