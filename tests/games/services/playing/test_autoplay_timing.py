"""Queued and only moves are played at their own instant, which nothing else on the site shares."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.domain.refusals import IllegalMove
from games.models import Entry, Heartbeat, Seat
from games.services.playing import clocks, queues
from games.work import enqueue
from tests.cast import move, seen_by, start_table, work


@pytest.fixture
def table(wait, north, east):
    table = start_table("john-o-groats", north, east)
    queues.set_queue(table.id, north, ["roll"])
    wait(seconds=0)
    return table


@pytest.fixture
def check_at(table, time_machine):
    """Checks the clock at an instant, with the site up all along. Gives the instants asked of a worker."""

    def check_at(instant):
        time_machine.move_to(instant, tick=False)
        Heartbeat.objects.update(at=instant)
        with mock.patch.object(enqueue, "send") as send:
            clocks.check_clock(table.id)
        return [call.kwargs["at"] for call in send.call_args_list]

    return check_at


def moves():
    return Entry.objects.filter(kind="move").count()


def test_a_sweep_hands_the_move_to_a_worker_ahead_of_its_instant(table, north, check_at, time_machine):
    seat = seen_by(table, north).seat
    assert check_at(seat.clock_due_at + timedelta(seconds=10)) == [seat.autoplay_at]
    clocks.play_requested_moves(table.id)
    assert moves() == 0
    time_machine.move_to(seat.autoplay_at, tick=False)
    for _ in range(2):
        clocks.play_requested_moves(table.id)
    assert Entry.objects.get(kind="move").created_at == seat.autoplay_at


def test_a_move_whose_message_was_lost_is_not_played_on_the_sweeps_beat(table, north, check_at):
    instants = []
    check_at(seen_by(table, north).seat.clock_due_at)
    for _ in range(3):
        [instant] = check_at(seen_by(table, north).seat.clock_due_at)
        instants.append(instant - timezone.now())
    assert (moves(), len(set(instants))) == (0, 3)


@pytest.mark.parametrize("plan", [{}, {"clock": None}])
def test_a_move_is_not_played_as_an_outage_ends(wait, north, east, time_machine, plan):
    table = start_table("john-o-groats", north, east, **plan)
    queues.set_queue(table.id, north, ["roll"])
    wait(seconds=0)
    delay = seen_by(table, north).seat.autoplay_at - timezone.now()
    time_machine.shift(timedelta(hours=5))
    work()
    assert seen_by(table, north).seat.autoplay_at - timezone.now() == delay


def test_an_automatic_move_ends_a_run_of_timeouts_as_a_move_by_hand_does(table, wait, north):
    Seat.objects.filter(user=north).update(timeouts_in_a_row=1)
    wait(hours=2)
    assert (moves(), seen_by(table, north).seat.timeouts_in_a_row) == (1, 0)


@pytest.mark.parametrize(("by_hand", "kept"), [("2", "K7"), ("K", "7"), ("7", "K")])
def test_a_card_played_by_hand_leaves_the_rest_of_the_queue(wait, north, east, by_hand, kept):
    table = start_table("suit-game", north, east)
    queues.set_queue(table.id, north, ["play K", "play 7"])
    move(table, north, f"play {by_hand}")
    assert [choice.move for choice in seen_by(table, north).queue] == [f"play {card}" for card in kept]


def test_a_refused_queue_names_cards_as_the_page_does(north, east, south, west):
    table = start_table("four-kingdoms", north, east, south, west)
    with pytest.raises(IllegalMove, match=r'^"Play the [Bb]lue [Ff]riar" cannot be queued now'):
        queues.set_queue(table.id, north, ["play blue-friar"])


def test_a_move_queued_in_the_last_minute_does_not_wait_past_the_deadline(wait, north, east):
    table = start_table("john-o-groats", north, east)
    wait(hours=60)
    wait(hours=12, seconds=-30)
    queues.set_queue(table.id, north, ["roll"])
    seat = seen_by(table, north).seat
    assert seat.autoplay_at <= seat.deadline
