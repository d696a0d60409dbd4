"""Checks that matter only when two things overlap, with the overlap staged step by step."""

import smtplib
from unittest import mock

import pytest
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.refusals import StalePrompt
from games.models import Entry, Notice, Seat
from games.services.playing import bots, play
from games.store import lookup
from games.work import due_work, enqueue
from tests.cast import move, seen_by, start_table, work
from tests.games.notices.email.outbox import SEND


def run_out(wait):
    for hours in (75, 15, 10):
        wait(hours=hours)


def test_a_bots_move_for_an_earlier_turn_is_not_played_in_a_later_one(north):
    table = start_table("john-o-groats", "easy", north)
    prompt = table.all_seats[0].prompt
    play.make_bot_move(table.id, 0, "roll", prompt)
    move(table, north)
    with pytest.raises(StalePrompt):
        play.make_bot_move(table.id, 0, "roll", prompt)


def test_a_stand_in_that_was_thinking_does_not_move_for_a_player_who_has_come_back(north, east):
    table = start_table("john-o-groats", north, east)
    Seat.objects.filter(user=north).update(stand_in=Seat.StandIn.HOLDING)
    prompt = seen_by(table, north).prompt
    play.take_seat_back(table.id, north)
    with pytest.raises(StalePrompt):
        play.make_bot_move(table.id, 0, "roll", prompt)


def test_a_bot_whose_worker_died_after_the_sweep_is_found_again(wait, north, time_machine):
    table = start_table("john-o-groats", "easy", north)
    assert due_work.claim_seats("move_due_at", timezone.now(), 1) == [table.id]
    work()
    assert not seen_by(table, north).my_turn
    time_machine.shift(due_work.LEASE)
    work()
    assert seen_by(table, north).my_turn


def test_a_table_that_has_used_its_slice_goes_to_the_back_of_the_queue(north, monkeypatch):
    table = start_table("john-o-groats", "easy", north)
    monkeypatch.setattr(bots, "SLICE_SECONDS", -1)
    with mock.patch.object(enqueue, "send") as send:
        bots.play_bots(table.id)
    assert send.call_args_list == [mock.call(enqueue.PLAY_BOTS, table.id)]
    assert lookup.table(table.id).log_length == 1


def test_someone_whose_warnings_were_given_up_on_gets_a_stand_in_never_a_forfeit(wait, north, east):
    start_table("john-o-groats", north, east, clock=Clock(100 * 3600), on_timeout="forfeit")
    with mock.patch(SEND, side_effect=smtplib.SMTPConnectError(421, "Closed")):
        run_out(wait)
        wait(days=4)
        wait(minutes=1)
    assert Notice.objects.get(kind="last_warning").mail == "failed"
    assert list(Entry.objects.filter(kind__in=["timeout", "forfeit"]).values_list("kind")) == [("timeout",)]


def test_two_who_run_out_together_fall_together_though_one_was_warned_later(wait, north, east):
    table = start_table("suit-game", north, east, clock=Clock(100 * 3600), on_timeout="forfeit")
    wait(hours=75)
    wait(hours=15)
    wait(hours=1)
    Notice.objects.filter(user=east, mail="sent").update(mailed_at=timezone.now())
    wait(hours=9)
    assert lookup.table(table.id).status == "playing"
    wait(hours=1)
    assert lookup.table(table.id).winners == [0, 1]


def test_the_sweep_finds_the_open_turn_of_someone_who_resigned(north, east, south):
    table = start_table("suit-game", north, east, south)
    play.resign(table.id, north)
    work()
    assert seen_by(table, east).waiting_on == [1, 2]
