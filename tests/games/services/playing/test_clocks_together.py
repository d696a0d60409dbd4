"""Clocks that are checked in one transaction fare as they would alone."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from games.domain.clock import Clock
from games.models import Notice, Outage, Seat, Table
from games.services.locked.change import changing
from games.services.playing import clocks
from games.store import lookup
from games.tasks.clocks import check_clocks
from games.work import enqueue
from tests.cast import make_user, start_table

HOUR = timedelta(hours=1)


@pytest.fixture
def duel(north, east):
    return lambda: start_table("john-o-groats", north, east, clock=Clock(86400)).id


def deadline(table_id):
    return lookup.table(table_id).all_seats[0].deadline


def outage_of_an_hour(time_machine):
    Outage.objects.create(began_at=timezone.now(), ended_at=timezone.now() + HOUR)
    time_machine.shift(HOUR)


def test_each_table_gets_only_the_outages_that_it_is_owed(wait, duel, time_machine):
    owed_two, credited = duel(), duel()
    outage_of_an_hour(time_machine)
    clocks.check_clock(credited)
    opened_between = duel()
    outage_of_an_hour(time_machine)
    tables = [owed_two, credited, opened_between, duel()]
    before = list(map(deadline, tables))
    assert clocks.check_together(tables) == []
    assert [(deadline(t) - was) / HOUR for t, was in zip(tables, before, strict=True)] == [2, 1, 1, 0]


def test_a_table_that_fails_holds_up_no_other(wait, duel, time_machine):
    tables = [duel(), duel(), duel()]
    before = deadline(tables[0])
    Table.objects.filter(pk=tables[1]).update(clock={"unknown": 1})
    outage_of_an_hour(time_machine)
    check_clocks.run(tables)
    assert [deadline(table_id) - before for table_id in tables] == [HOUR, timedelta(), HOUR]
    assert [bool(lookup.table(table_id).fault) for table_id in tables] == [False, True, False]


def test_timeouts_share_their_messages(wait, east, time_machine, django_capture_on_commit_callbacks):
    late = [make_user(f"late-{number}", verified=False) for number in range(3)]
    tables = [start_table("john-o-groats", user, east, clock=Clock(86400)).id for user in late]
    Seat.objects.filter(awaited=True).update(deadline=timezone.now(), warnings_given=2)
    with mock.patch.object(enqueue, "send") as send, django_capture_on_commit_callbacks(execute=True):
        check_clocks.run(tables)
    assert [(call.args[0], set(call.args[1:])) for call in send.call_args_list] == [
        (enqueue.WAKE_BOTS, set(tables)),
        (enqueue.SEND_MAIL, {user.pk for user in late}),
    ]
    assert Notice.objects.filter(kind=Notice.Kind.TIMED_OUT).count() == 3


@pytest.mark.django_db(transaction=True)
def test_a_locked_table_is_never_waited_for_while_others_are_held(duel):
    """SQLite has one lock for all tables, so there the check waits before it holds any."""
    busy, free = duel(), duel()

    def check():
        try:
            return clocks.check_together([busy, free])
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        with changing(busy):
            left = thread.submit(check)
            if connection.vendor == "postgresql":
                assert left.result(30) == [busy]
        assert left.result(30) == ([busy] if connection.vendor == "postgresql" else [])
