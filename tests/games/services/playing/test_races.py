"""Requests that arrive at the same instant, on real threads and connections."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.core import mail
from django.db import connection
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.refusals import Refusal
from games.models import Entry, Heartbeat, Table
from games.notices.email import delivery as mailing
from games.services.opening import lobby
from games.services.playing import bots, clocks, play, vacations
from games.store import lookup
from tests.cast import open_table, seen_by, start_table

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*calls):
    """Each call's refusal code, or "ok"."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        return "ok"

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls))


def moving(table, user, text):
    return partial(play.make_move, table.id, user, text, seen_by(table, user).prompt)


def test_one_roll_sent_four_times_is_stored_once(north, east):
    table = start_table("john-o-groats", north, east)
    assert at_once(*[moving(table, north, "roll")] * 4) == ["ok"] * 4
    assert Entry.objects.filter(kind="move").count() == 1


def test_of_two_different_moves_one_wins(north, east):
    table = start_table("suit-game", north, east)
    assert at_once(moving(table, north, "play 4"), moving(table, north, "play 5")) == ["ok", "stale_prompt"]


def test_four_simultaneous_choices_all_count_and_resolve_once(north, east, south, west):
    table = start_table("suit-game", north, east, south, west)
    calls = [moving(table, user, f"play {rank}") for rank, user in enumerate((north, east, south, west), 4)]
    assert at_once(*calls) == ["ok"] * 4
    assert lookup.table(table.id).scores == [0, 0, 0, 4]


def test_one_open_seat_goes_to_one_person(north, east, south):
    table = open_table("jocasta", north, None, visibility="public")
    assert at_once(*(partial(lobby.join, table.id, user) for user in (east, south))) == ["ok", "wrong_status"]


def test_one_key_sent_twice_opens_one_table(north):
    assert at_once(*[partial(open_table, "jocasta", north, None, key="form")] * 2) == ["ok", "ok"]
    assert Table.objects.count() == 1


def test_a_bot_task_delivered_twice_moves_once(north):
    table = start_table("john-o-groats", "easy", north)
    at_once(*[partial(bots.play_bots, table.id)] * 2)
    assert Entry.objects.filter(kind="move").count() == 1


def test_a_mail_task_delivered_twice_sends_once(north, east):
    open_table("jocasta", north, east)
    at_once(*[partial(mailing.send_due, east.pk)] * 2)
    assert len(mail.outbox) == 1


def test_a_timeout_racing_a_move_has_one_outcome(wait, north, east, time_machine):
    table = start_table("john-o-groats", north, east, clock=Clock(1000), on_timeout="forfeit")
    wait(seconds=750)
    wait(seconds=150)
    time_machine.shift(100)
    # Without a heartbeat those seconds are an outage, and no timeout would join the race.
    Heartbeat.objects.update(at=timezone.now())
    answers = at_once(moving(table, north, "roll"), partial(clocks.check_clock, table.id))
    kinds = list(Entry.objects.exclude(kind="start").values_list("kind", flat=True))
    assert (answers, kinds) in [(["ok", "ok"], ["move"]), (["ok", "wrong_status"], ["forfeit"])]


def test_a_turn_that_opens_as_a_vacation_begins_waits_for_its_end(north, east):
    table = start_table("john-o-groats", north, east, clock=Clock(86400))
    assert at_once(moving(table, north, "roll"), partial(vacations.set_vacation, east, 5)) == ["ok", "ok"]
    assert (seen_by(table, east).deadline - east.away_until).total_seconds() == pytest.approx(86400, abs=600)
