from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core import mail
from django.utils import timezone

from games.models import Outage, Seat
from games.services.locked import abandonment
from games.services.playing import play, vacations
from games.store import lookup
from tests.cast import play_on, seen_by, start_table


@pytest.fixture
def table(north):
    """North and a bot have both moved, and it is north's turn again."""
    table = start_table("jocasta", north, "easy", rated=True, clock=None)
    return play_on(table, until=lambda table: table.all_seats[0].turn == 2)


def status(table):
    return lookup.table(table.id).status


def test_a_rated_game_against_a_bot_is_lost_three_days_after_a_warning_that_says_so(wait, table, north):
    wait(days=27)
    assert "within 3 days" in mail.outbox[-1].body
    assert "count as a loss" in mail.outbox[-1].body
    wait(days=2.9)
    assert status(table) == "playing"
    wait(days=0.6)
    assert seen_by(table, north).ending.text.startswith("You lost. You were away for too long.")
    assert north.ratings.get().points < 1000


def test_a_turn_taken_after_the_warning_saves_the_game(wait, table):
    wait(days=27)
    play_on(table, until=lambda table: not table.all_seats[0].awaited)
    wait(days=4)
    assert status(table) == "playing"


def test_a_vacation_is_added_to_the_three_days(wait, table, north):
    wait(days=27)
    vacations.set_vacation(north, 10)
    wait(days=12.9)
    assert status(table) == "playing"
    wait(days=0.6)
    assert status(table) == "finished"


def test_a_vacation_of_a_minute_does_not_start_the_three_days_again(wait, table, north):
    wait(days=27)
    wait(days=2)
    vacations.set_vacation(north, 1)
    wait(minutes=1)
    vacations.set_vacation(north, 0)
    wait(days=1.5)
    assert status(table) == "finished"


def test_an_outage_is_added_to_the_three_days(wait, table):
    wait(days=27)
    seat, now = lookup.table(table.id).all_seats[0], timezone.now()
    Outage.objects.create(began_at=now, ended_at=now + timedelta(days=2))
    assert [abandonment.is_abandoned(seat, now + timedelta(days=days)) for days in (4.9, 5)] == [False, True]


def test_another_person_decides_for_as_long_as_they_stay(wait, north, east):
    table = start_table("kingdom-battle", north, east, "easy", rated=True, clock=None)
    wait(days=27)
    wait(days=10)
    assert seen_by(table, north).my_turn
    play.resign(table.id, east)
    wait(days=1)
    assert status(table) == "finished"


def test_an_unrated_game_against_a_bot_waits(wait, north):
    table = start_table("kingdom-battle", north, "easy", clock=None)
    wait(days=27)
    wait(days=100)
    assert status(table) == "playing"


def test_a_game_abandoned_before_the_upgrade_gets_a_new_warning_and_then_ends(wait, table):
    wait(days=27)
    Seat.objects.update(clock_due_at=None)
    wait(days=100)
    mail.outbox.clear()
    import_module("games.migrations.0008_warn_silent_rated_seats").warn_again(apps, None)
    wait(minutes=1)
    assert "count as a loss" in mail.outbox[-1].body
    wait(days=2.9)
    assert status(table) == "playing"
    wait(days=0.6)
    assert status(table) == "finished"
