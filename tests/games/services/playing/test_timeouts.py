from unittest import mock

import pytest
from django.core import mail

from games.domain.clock import Clock
from games.models import Entry
from games.services.playing import play
from games.store import lookup
from tests.cast import make_user, move, seen_by, start_table

HUNDRED_HOURS = Clock(100 * 3600)


def duel(first, second, game="john-o-groats", **plan):
    return start_table(game, first, second, clock=HUNDRED_HOURS, **plan)


def run_out(wait):
    for hours in (75, 15, 10):
        wait(hours=hours)


def timeouts():
    return Entry.objects.filter(kind__in=["timeout", "forfeit"]).count()


def test_a_nudge_goes_out_when_a_quarter_is_left(wait, north, east):
    duel(north, east)
    wait(hours=74)
    mail.outbox.clear()
    wait(hours=1)
    wait(hours=1)
    assert [(letter.to, "running out" in letter.subject) for letter in mail.outbox] == [([north.email], True)]


def test_a_stand_in_takes_the_turn_at_the_deadline_and_not_before(wait, north, east):
    table = duel(north, east)
    for hours in (75, 15, 9.99):
        wait(hours=hours)
    assert seen_by(table, north).my_turn
    wait(hours=0.01)
    assert Entry.objects.get(kind="move").by == "stand_in"
    assert "north ran out of time" in seen_by(table, east).history()[1].text


def test_a_forfeit_loses_the_game(wait, north, east):
    table = duel(north, east, on_timeout="forfeit")
    run_out(wait)
    assert lookup.table(table.id).winners == [1]


def test_two_who_run_out_together_share_the_win(wait, north, east):
    table = duel(north, east, "suit-game", on_timeout="forfeit")
    run_out(wait)
    assert lookup.table(table.id).winners == [0, 1]


def test_someone_who_cannot_be_mailed_gets_a_stand_in_never_a_forfeit(wait, east):
    table = duel(make_user("north", verified=False), east, on_timeout="forfeit")
    run_out(wait)
    assert seen_by(table, east).my_turn


def test_a_late_warning_still_gives_a_tenth_of_the_clock(wait, north, east):
    duel(north, east, on_timeout="forfeit")
    wait(hours=150)
    wait(hours=9.9)
    assert timeouts() == 0
    wait(hours=0.1)
    assert timeouts() == 1


def test_no_timeout_falls_while_the_warning_cannot_be_sent(wait, north, east):
    duel(north, east, on_timeout="forfeit")
    with mock.patch("django.core.mail.backends.locmem.EmailBackend.send_messages", side_effect=OSError):
        run_out(wait)
        wait(hours=20)
    wait(hours=1)
    wait(hours=9.9)
    assert timeouts() == 0
    wait(hours=0.1)
    assert timeouts() == 1


def test_a_move_after_the_deadline_counts_if_it_beats_the_sweep(wait, north, east, time_machine):
    table = duel(north, east, on_timeout="forfeit")
    wait(hours=90)
    time_machine.shift(11 * 3600)
    move(table, north)
    wait(hours=0)
    assert (timeouts(), seen_by(table, east).my_turn) == (0, True)


def test_one_timeout_covers_a_whole_turn(wait, north, east):
    table = duel(north, east, "kingdom-battle")
    run_out(wait)
    assert (timeouts(), seen_by(table, east).my_turn) == (1, True)


@pytest.fixture
def held(wait, north, east):
    table = duel(north, east)
    run_out(wait)
    move(table, east)
    run_out(wait)
    return table


def test_after_two_timeouts_in_a_row_the_stand_in_keeps_the_seat(held, wait, east):
    move(held, east)
    wait(seconds=10)
    assert seen_by(held, east).my_turn


def test_a_seat_can_be_taken_back(held, wait, north, east):
    play.take_seat_back(held.id, north)
    move(held, east)
    wait(seconds=10)
    assert seen_by(held, north).my_turn


def test_a_table_closes_when_stand_ins_hold_every_seat(wait, north):
    table = duel(north, "easy", "suit-game", rated=True)
    run_out(wait)
    run_out(wait)
    assert (lookup.table(table.id).status, lookup.table(table.id).winners) == ("finished", [1])


def test_a_table_with_no_clock_has_no_deadline(north, east):
    assert seen_by(start_table("john-o-groats", north, east, clock=None), north).deadline is None
