"""Outages are credited before any clock is read, and a late player cannot wind their own clock back."""

from contextlib import suppress
from datetime import timedelta
from random import Random
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.refusals import Refusal
from games.models import Entry, Notice, Seat
from games.services.locked import turns
from games.services.playing import bot_sharing, clocks, play, queues, slow_players, vacations
from games.store import lookup
from games.work import heartbeat
from tests.cast import move, seen_by, start_table, work

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
A_DAY_A_MOVE = Clock(86400)
BANK = Clock(bank=24 * 3600, increment=3600, cap=48 * 3600)


def left(table, user):
    return turns.time_left(seen_by(table, user).seat, timezone.now())


@pytest.fixture
def down_across_the_deadline(wait, north, east, time_machine):
    """North has been warned, and had two hours left when the workers stopped, twelve hours ago."""

    def table(clock=A_DAY_A_MOVE):
        table = start_table("john-o-groats", north, east, clock=clock, on_timeout="forfeit")
        wait(hours=18)
        wait(hours=4)
        time_machine.shift(12 * HOUR)
        return table

    return table


@pytest.mark.parametrize("recorded", [False, True])
@pytest.mark.parametrize("requests", [[0], [3], [3, 0], [3, 0, 2]])
@pytest.mark.parametrize("clock", [A_DAY_A_MOVE, Clock(86400, vacation=False)])
def test_a_vacation_request_around_an_outage_keeps_the_time_left(
    down_across_the_deadline, north, time_machine, clock, requests, recorded
):
    table = down_across_the_deadline(clock)
    if recorded:
        heartbeat.pulse()
    for days in requests:
        vacations.set_vacation(north, days)
    time_machine.shift(timedelta() if recorded else HOUR)
    work()
    assert left(table, north) == 2 * HOUR


def test_no_clock_falls_before_the_outage_is_recorded(down_across_the_deadline, north):
    table = down_across_the_deadline()
    clocks.check_clock(table.id)
    work()
    assert left(table, north) == 2 * HOUR


@pytest.mark.parametrize("recorded", [False, True])
def test_an_outage_is_not_taken_from_the_bank(down_across_the_deadline, north, east, recorded):
    table = down_across_the_deadline(BANK)
    if recorded:
        heartbeat.pulse()
    move(table, north)
    move(table, east)
    work()
    assert left(table, north) == 3 * HOUR


def test_time_given_during_an_outage_is_one_gift(down_across_the_deadline, north, east):
    table = down_across_the_deadline()
    slow_players.give_time(table.id, east, 0)
    work()
    assert left(table, north) == DAY + 2 * HOUR


def late_players_actions(table, user):
    def queue_the_first_offer():
        queues.set_queue(table.id, user, [offer.move for offer in seen_by(table, user).queue_offers[:1]])

    def move_within_the_turn():
        play.make_move(table.id, user, "draw deck", seen_by(table, user).prompt)

    def queue_and_think_again():
        queues.set_queue(table.id, user, [])
        queue_the_first_offer()

    return [
        lambda: play.take_seat_back(table.id, user),
        lambda: (vacations.set_vacation(user, 1), vacations.set_vacation(user, 0)),
        lambda: queues.set_play_only_move(table.id, user, True),
        lambda: slow_players.give_time(table.id, user, 0),
        queue_and_think_again,
        move_within_the_turn,
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("timeouts_before", [0, 1])
@pytest.mark.parametrize(("game", "clock"), [("kingdom-battle", BANK), ("john-o-groats", A_DAY_A_MOVE)])
def test_no_action_of_a_late_player_adds_time_to_their_turn(
    wait, north, east, game, clock, timeouts_before, seed
):
    rng = Random(seed)
    table = start_table(game, north, east, clock=clock)
    deadline = seen_by(table, north).deadline
    actions = late_players_actions(table, north)
    # The bots' worker is busy, so that the player gets in before their stand-in.
    with mock.patch.object(bot_sharing, "take_turn"):
        wait(hours=18)
        wait(hours=5.9)
        Seat.objects.filter(user=north).update(timeouts_in_a_row=timeouts_before)
        wait(hours=0.1 if seed else 0)
        for _ in range(12):
            with suppress(Refusal):
                rng.choice(actions)()
            seat = seen_by(table, north).seat
            assert max(seat.deadline or deadline, seat.autoplay_at or deadline) <= deadline
            wait(minutes=rng.choice([0, 1, 2]))
        wait(minutes=6)
    assert not seen_by(table, north).my_turn


def test_a_seat_taken_back_during_its_timed_out_turn_is_mine_from_the_next(wait, north, east):
    table = start_table("john-o-groats", north, east, clock=A_DAY_A_MOVE)
    Seat.objects.filter(user=north).update(timeouts_in_a_row=1)
    wait(hours=18)
    with mock.patch.object(bot_sharing, "take_turn"):
        wait(hours=6)
    play.take_seat_back(table.id, north)
    assert not seen_by(table, north).my_turn
    wait(minutes=1)
    move(table, east)
    assert left(table, north) == DAY


@pytest.mark.parametrize("clock", [A_DAY_A_MOVE, None])
def test_an_unrated_table_of_bots_waits_for_its_person(wait, north, clock):
    table = start_table("john-o-groats", north, "easy", clock=clock, on_timeout="forfeit")
    for _ in range(3):
        wait(days=20)
    assert (seen_by(table, north).my_turn, seen_by(table, north).deadline) == (True, None)
    assert not Notice.objects.filter(kind__in=clocks.WARNINGS).exists()


def test_a_deadline_that_an_older_version_set_against_bots_never_falls(wait, north):
    with mock.patch.object(turns, "is_unrated_solo", return_value=False):
        table = start_table("john-o-groats", north, "easy", clock=A_DAY_A_MOVE, on_timeout="forfeit")
        wait(hours=18)
    wait(hours=6)
    assert (lookup.table(table.id).status, Entry.objects.count()) == ("playing", 1)
    assert seen_by(table, north).deadline is None


def test_a_short_vacation_costs_only_its_length(wait, north):
    vacations.set_vacation(north, 5)
    wait(seconds=20)
    vacations.set_vacation(north, 0)
    assert vacations.longest_vacation(north, timezone.now()) == 30
    vacations.set_vacation(north, 30)
    assert north.away_until - timezone.now() == 30 * DAY - timedelta(seconds=20)


def test_a_vacation_request_makes_as_many_queries_for_six_tables_as_for_one(wait, north, east):
    counts = []
    for tables in (1, 5):
        for _ in range(tables):
            start_table("john-o-groats", north, east)
        with CaptureQueriesContext(connection) as queries:
            vacations.set_vacation(north, 2)
            vacations.set_vacation(north, 0)
        counts.append(len(queries))
    assert counts[0] == counts[1]
