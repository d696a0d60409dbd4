"""Accounts take turns at the bots' worker."""

from collections import deque

import pytest
from django.core.cache import cache

from accounts import bots as bot_accounts
from games.models import Seat, Table
from games.services.playing import bot_sharing, bots
from games.tasks import bots as tasks
from games.work import enqueue
from tests.cast import start_table


@pytest.fixture
def drain(monkeypatch, wait):
    """Runs a task for each table, and all that follow. Gives the tables in the order played."""
    queue, played, play = deque(), [], bots.play_bots

    def play_bots(table_id):
        played.append(table_id)
        play(table_id)

    monkeypatch.setattr(bots, "play_bots", play_bots)
    monkeypatch.setattr(enqueue, "send", lambda task, *args: task == enqueue.PLAY_BOTS and queue.append(args))

    def drain(tables):
        queue.extend((table.id,) for table in tables)
        while queue:
            tasks.play_bots.run(*queue.popleft())
        return played

    return drain


def against_a_bot(user):
    return start_table("john-o-groats", "easy", user)


def test_one_accounts_many_tables_put_another_behind_only_one(drain, north, east):
    crowd = [against_a_bot(north) for _ in range(3)]
    crowd += [against_a_bot(bot_accounts.create(north, f"engine-{letter}")) for letter in "ab"]
    single = against_a_bot(east)
    played = drain([*crowd, single])
    assert played.index(single.id) == 1
    assert sorted(played) == sorted(table.id for table in [*crowd, single])
    assert not Seat.objects.filter(move_due_at__isnull=False).exists()


def test_tables_whose_opener_has_gone_are_all_played(drain, north):
    tables = [against_a_bot(north) for _ in range(3)]
    Table.objects.update(creator=None)
    assert sorted(drain(tables)) == sorted(table.id for table in tables)


def test_a_killed_workers_ticket_runs_out(drain, time_machine, north):
    table = against_a_bot(north)
    cache.add(f"bots:ticket:{north.pk}", "lost", bot_sharing.TICKET_SECONDS)
    assert drain([table]) == []
    time_machine.shift(bot_sharing.TICKET_SECONDS + 1)
    assert drain([table]) == [table.id]


def test_a_table_with_moves_left_goes_behind_its_accounts_other_tables(
    drain, monkeypatch, time_machine, north
):
    long_game = against_a_bot(north)
    time_machine.shift(1)
    other = against_a_bot(north)
    # The first task runs out of time before its bot has moved.
    with monkeypatch.context() as patch:
        patch.setattr(bots, "play_bots", lambda table_id: None)
        tasks.play_bots.run(long_game.id)
    assert drain([]) == [other.id, long_game.id]


def test_one_message_wakes_several_tables_and_passes_over_those_with_no_move(drain, north, east, south):
    tables = [against_a_bot(north), start_table("john-o-groats", south, "easy"), against_a_bot(east)]
    tasks.wake.run(*(table.id for table in tables))
    assert drain([]) == [tables[0].id, tables[2].id]
