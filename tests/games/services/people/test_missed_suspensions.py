"""A suspension that never reached its tables, as in 0.1.0, frees them all the same."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import User
from games.operations import audits
from tests.cast import move, seen_by, start_table


def suspend_and_upgrade(user):
    User.objects.filter(pk=user.pk).update(is_active=False)
    import_module("games.migrations.0010_wake_suspended_seats").wake(apps, None)


@pytest.mark.parametrize("through_owner", [False, True])
def test_a_stand_in_takes_the_turn_that_was_waiting(wait, north, east, south, through_owner):
    User.objects.filter(pk=north.pk).update(owner=south if through_owner else None)
    table = start_table("john-o-groats", north, east, clock=None)
    suspend_and_upgrade(south if through_owner else north)
    assert audits.audit(table.id).faults == ()
    wait(seconds=5)
    assert seen_by(table, east).my_turn


def test_a_stand_in_takes_a_turn_that_comes_later(wait, north, east):
    table = start_table("john-o-groats", north, east, clock=None)
    suspend_and_upgrade(east)
    while seen_by(table, north).my_turn:
        move(table, north)
    wait(seconds=5)
    assert seen_by(table, north).my_turn
    assert audits.audit(table.id).faults == ()
