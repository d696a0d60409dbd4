"""The page and the mail say what a clock will do, and offer only what will work."""

import pytest
from django.core import mail
from django.utils import timezone

from games.domain.clock import Clock
from games.models import Seat
from games.services.locked.timeouts import Penalty
from games.services.playing import queues, slow_players, vacations
from games.store import lookup
from tests.cast import make_user, seen_by, start_table

A_DAY_A_MOVE = Clock(86400)


@pytest.fixture
def page(client):
    def page(table, user):
        client.force_login(user)
        return client.get(table.get_absolute_url()).text

    return page


@pytest.mark.parametrize(
    ("rival", "on_timeout", "earlier", "penalty", "afterwards"),
    [
        ("person", "bot", 0, Penalty.STAND_IN, ("playing", [], "")),
        ("person", "bot", 1, Penalty.HOLDING, ("playing", [], "holding")),
        ("person", "forfeit", 0, Penalty.FORFEIT, ("finished", [1], "")),
        ("easy", "bot", 1, Penalty.LOSS, ("finished", [1], "holding")),
        ("absent", "bot", 1, Penalty.CLOSE, ("finished", [], "holding")),
    ],
)
def test_the_warning_and_the_page_say_what_the_timeout_then_does(
    wait, page, north, east, rival, on_timeout, earlier, penalty, afterwards
):
    other = "easy" if rival == "easy" else east
    table = start_table("jocasta", north, other, clock=A_DAY_A_MOVE, on_timeout=on_timeout, rated=True)
    Seat.objects.filter(user=north).update(timeouts_in_a_row=earlier)
    Seat.objects.filter(user=east).update(stand_in="holding" if rival == "absent" else "")
    wait(hours=18)
    wait(hours=4)
    assert penalty.value in " ".join(mail.outbox[-1].body.split())
    assert penalty.value in page(table, north)
    wait(hours=2)
    table = lookup.table(table.id)
    assert (table.status, table.winners, table.all_seats[0].stand_in) == afterwards


def test_someone_whom_mail_cannot_reach_is_not_threatened_with_a_forfeit(wait, page, east):
    north = make_user("north", verified=False)
    table = start_table("jocasta", north, east, clock=A_DAY_A_MOVE, on_timeout="forfeit")
    wait(hours=18)
    assert Penalty.STAND_IN.value in page(table, north)


def test_more_time_is_offered_only_while_it_can_be_given(wait, page, north, east):
    table = start_table("jocasta", north, east, clock=A_DAY_A_MOVE)
    for _ in range(2):
        assert "Give more time" in page(table, east)
        slow_players.give_time(table.id, east, 0)
    assert "Give more time" not in page(table, east)


def test_a_stand_in_is_offered_only_when_it_can_be_called(wait, page, north, east):
    table = start_table("jocasta", north, east, clock=None)
    wait(days=31)
    assert "Call a stand-in" not in page(table, east)
    wait(hours=12)
    assert "Call a stand-in" in page(table, east)
    vacations.set_vacation(north, 2)
    assert "Call a stand-in" not in page(table, east)


def test_only_i_am_told_when_my_queued_move_will_be_played(wait, page, north, east):
    table = start_table("john-o-groats", north, east)
    queues.set_queue(table.id, north, ["roll"])
    at = timezone.localtime(seen_by(table, north).seat.autoplay_at)
    assert f"played for you at {at:%H:%M}" in page(table, north)
    assert "played for you at" not in page(table, east)


def test_a_table_that_waits_for_its_person_shows_no_clock(page, north):
    assert "Nobody runs out of time." in page(start_table("jocasta", north, "easy"), north)
