"""What one sweep sends when there is a backlog."""

from unittest import mock

import pytest

from games.tasks import sweep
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
        return [call.args[1] for call in send.call_args_list if call.args[0] == task]

    return swept


def test_bots_are_woken_a_few_at_a_time_and_the_longest_waiting_first(swept, north):
    tables = [start_table("john-o-groats", "easy", north).id for _ in range(3)]
    assert [swept(enqueue.PLAY_BOTS) for _ in range(3)] == [tables[:2], tables[2:], []]


def test_mail_is_sent_a_little_at_a_time_and_the_oldest_first(swept, north):
    invited = [make_user(f"guest-{number}") for number in range(3)][::-1]
    for user in invited:
        open_table("suit-game", north, user)
    assert swept(enqueue.SEND_MAIL) == [user.pk for user in invited[:2]]
