from datetime import timedelta

import pytest
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.refusals import Forbidden, Invalid, WrongStatus
from games.models import Entry, Notice
from games.services.playing import clocks, slow_players, vacations
from games.store import lookup
from games.tasks.clocks import check_clocks
from games.tasks.mail import send_mail
from tests.cast import move, open_table, seen_by, start_table, work

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
A_DAY_A_MOVE = Clock(86400)
BANK = Clock(bank=10 * 3600, increment=3600, cap=12 * 3600)


def left(table, user):
    return seen_by(table, user).deadline - timezone.now()


def kinds(user):
    return list(Notice.objects.filter(user=user).order_by("pk").values_list("kind", flat=True))


@pytest.fixture
def duel(wait, north, east):
    return lambda clock=A_DAY_A_MOVE, **plan: start_table("john-o-groats", north, east, clock=clock, **plan)


def test_a_bank_is_spent_and_gains_its_increment_up_to_the_cap(duel, wait, north, east):
    table = duel(BANK)
    wait(hours=4)
    move(table, north)
    move(table, east)
    assert left(table, north) == 7 * HOUR
    for _ in range(3):
        move(table, north)
        move(table, east)
    move(table, north)
    assert left(table, east) == 12 * HOUR


@pytest.mark.parametrize(
    "clock",
    [
        Clock(),
        Clock(bank=9000),
        Clock(9000, 9000, 9000, 9000),
        Clock(None, 9000, 900, 8000),
        Clock(9000, weekend_zone="Mars"),
    ],
)
def test_a_clock_that_makes_no_sense_is_refused(duel, clock):
    with pytest.raises(Invalid):
        duel(clock)


def test_a_weekend_does_not_count(duel, north):
    assert left(duel(Clock(5 * 86400, weekend_zone="UTC")), north) == 7 * DAY


def test_an_outage_moves_the_deadline_once_and_the_history_says_so(duel, wait, north, time_machine):
    table = duel(on_timeout="forfeit")
    wait(hours=20)
    time_machine.shift(12 * HOUR)
    work()
    clocks.check_clock(table.id)
    assert left(table, north) == 4 * HOUR
    assert [step.text for step in seen_by(table, north).history(after=1)] == [
        "The site was down for 12 hours, and the clocks stood still."
    ]


def test_a_task_that_sat_through_an_outage_times_nobody_out(duel, wait, north, time_machine):
    table = duel(on_timeout="forfeit")
    wait(hours=20)
    time_machine.shift(12 * HOUR)
    check_clocks.run([table.id])
    assert left(table, north) == 4 * HOUR


def test_a_sweep_that_waits_behind_a_flood_of_mail_is_no_outage(duel, wait, north, time_machine):
    table = duel()
    wait(seconds=0)
    for _ in range(10):
        time_machine.shift(30)
        send_mail.run(north.pk)
    work()
    assert left(table, north) == DAY - timedelta(seconds=300)


def test_six_missed_sweeps_are_no_outage(duel, wait, north, time_machine):
    table = duel()
    wait(seconds=0)
    time_machine.shift(60)
    work()
    assert left(table, north) == DAY - timedelta(seconds=60)


def test_a_vacation_stops_the_clock_and_coming_back_refunds_the_rest(duel, wait, north):
    table = duel()
    wait(hours=4)
    vacations.set_vacation(north, 10)
    assert left(table, north) == 10 * DAY + 20 * HOUR
    wait(days=3)
    vacations.set_vacation(north, 0)
    assert (left(table, north), vacations.longest_vacation(north, timezone.now())) == (20 * HOUR, 27)


def test_a_turn_that_begins_during_a_vacation_waits_for_its_end(duel, north, east):
    table = duel()
    vacations.set_vacation(east, 2)
    move(table, north)
    assert left(table, east) == 3 * DAY


def test_a_table_can_forbid_vacations(duel, north, east):
    table = duel(Clock(86400, vacation=False))
    vacations.set_vacation(north, 10)
    assert left(table, north) == DAY
    move(table, north)
    move(table, east)
    assert left(table, north) == DAY


def test_the_allowance_runs_out_and_is_renewed_each_year(wait, north):
    vacations.set_vacation(north, 30)
    wait(days=40)
    with pytest.raises(Invalid, match="0 days"):
        vacations.set_vacation(north, 1)
    wait(days=365)
    assert vacations.longest_vacation(north, timezone.now()) == 30


def test_time_is_given_once_for_one_click_and_only_to_an_opponent(duel, north, east):
    table = duel()
    deadline = seen_by(table, north).deadline
    for _ in range(2):
        slow_players.give_time(table.id, east, 0, deadline)
    assert left(table, north) == 2 * DAY
    with pytest.raises(Invalid):
        slow_players.give_time(table.id, north, 0)


def test_a_partner_cannot_give_time(north, east, south, west):
    table = start_table("four-kingdoms", north, east, south, west)
    [awaited] = seen_by(table, None).waiting_on
    with pytest.raises(Forbidden):
        slow_players.give_time(table.id, table.all_seats[(awaited + 2) % 4].user, awaited)


def test_given_time_brings_fresh_warnings(duel, wait, north, east):
    table = duel()
    wait(hours=18)
    slow_players.give_time(table.id, east, 0)
    wait(hours=24)
    assert kinds(north).count("nudge") == 2


def test_a_player_can_nudge_once_a_turn(duel, north, east):
    table = duel()
    for _ in range(2):
        slow_players.poke(table.id, east, 0)
        slow_players.poke(table.id, east, 0)
        move(table, north)
        move(table, east)
    assert kinds(north).count("poked") == 2


def test_with_no_clock_a_seat_goes_to_a_bot_only_after_thirty_days_and_a_warning(duel, wait, north, east):
    table = duel(None)
    wait(days=31)
    with pytest.raises(WrongStatus, match="warning"):
        slow_players.hand_to_bot(table.id, east, 0)
    wait(hours=12)
    slow_players.hand_to_bot(table.id, east, 0)
    wait(seconds=0)
    assert seen_by(table, east).my_turn
    assert kinds(north)[-2:] == ["long_silence", "timed_out"]


def test_with_no_clock_twenty_nine_days_are_not_enough(duel, wait, east):
    table = duel(None)
    wait(days=27)
    wait(days=2)
    with pytest.raises(WrongStatus, match="30 silent days"):
        slow_players.hand_to_bot(table.id, east, 0)


def test_someone_who_turned_warnings_off_forfeits_without_one(duel, wait, north):
    north.mail_mode = "none"
    north.save()
    duel(on_timeout="forfeit")
    wait(hours=18)
    wait(hours=6)
    assert Entry.objects.filter(kind="forfeit").exists()


def test_a_table_that_never_fills_expires_and_a_started_one_never_does(duel, wait, north):
    started, waiting = duel(None), open_table("jocasta", north, None)
    wait(days=14)
    assert [lookup.table(table.id).status for table in (started, waiting)] == ["playing", "cancelled"]
    assert "expired" in kinds(north)
