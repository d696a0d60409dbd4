"""What one sweep sends when there is a backlog."""

from unittest import mock

import pytest
from django.utils import timezone

from games.models import Seat
from games.tasks import clocks, sweep
from games.work import due_work, enqueue
from tests.cast import make_user, open_table, start_table


@pytest.fixture
def swept(monkeypatch):
    """Sweeps once, with room for two tasks of a kind, and gives the arguments of one kind."""
    monkeypatch.setattr(due_work, "TASKS_A_SWEEP", 2)
    monkeypatch.setattr(due_work, "CLAIM_SIZE", 1)

    def swept(task):
        with mock.patch.object(enqueue, "send") as send:
            sweep.sweep.run()
        return [each for call in send.call_args_list if call.args[0] == task for each in call.args[1:]]

    return swept


def test_bots_are_woken_a_few_at_a_time_and_the_longest_waiting_first(swept, north):
    tables = [start_table("john-o-groats", "easy", north).id for _ in range(3)]
    assert [swept(enqueue.WAKE_BOTS) for _ in range(3)] == [tables[:2], tables[2:], []]


def test_mail_is_sent_a_little_at_a_time_and_the_oldest_first(swept, north):
    invited = [make_user(f"guest-{number}") for number in range(3)][::-1]
    for user in invited:
        open_table("suit-game", north, user)
    assert swept(enqueue.SEND_MAIL) == [user.pk for user in invited[:2]]


@pytest.mark.parametrize(("seconds_left", "goes_on"), [(3600, True), (-1, False)])
def test_a_backlog_of_clocks_is_leased_a_batch_at_a_time(monkeypatch, north, east, seconds_left, goes_on):
    monkeypatch.setattr(clocks, "TABLES_PER_TASK", 2)
    for _ in range(3):
        start_table("john-o-groats", north, east)
    now = timezone.now()
    Seat.objects.filter(awaited=True).update(clock_due_at=now)
    until = now.timestamp() + seconds_left
    with mock.patch.object(enqueue, "send") as send:
        clocks.check_due_clocks.run(until)
    assert Seat.objects.filter(clock_due_at=now).count() == 1
    assert send.call_args_list == [mock.call(enqueue.CHECK_DUE_CLOCKS, until)] * goes_on
