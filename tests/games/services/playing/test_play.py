from dataclasses import replace

import pytest

from games.domain.refusals import Forbidden, IllegalMove, StalePrompt
from games.models import Entry, Notice, Table
from games.services.playing import bots, play
from games.store import lookup, positions
from rules_engine import records, registry
from tests.cast import move, play_on, seen_by, start_table, work

GAMES = registry.games()


def replayed(table, user):
    *_, last = records.transitions(records.parse(seen_by(table, user).record()))
    return last.position


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
def test_a_whole_game_matches_its_record(game, north):
    others = ["easy", "random", "easy"][: max(game.seat_counts) - 1]
    table = play_on(start_table(game.slug, north, *others))
    assert table.status == "finished"
    assert replayed(table, north) == positions.from_snapshot(table)
    assert not any(seat.awaited or seat.move_due_at or seat.clock_due_at for seat in table.all_seats)


@pytest.mark.parametrize("snapshot", ["", "{", "[]", '{"stamp": "old"}'])
def test_a_lost_snapshot_is_rebuilt_from_the_log(north, east, snapshot):
    table = play_on(start_table("kingdom-battle", north, east), until=lambda table: table.log_length > 3)
    Table.objects.update(snapshot=snapshot)
    assert positions.current(lookup.table(table.id)) == positions.from_snapshot(table)


def test_one_seats_choice_leaves_the_others_prompts_alone(north, east, south):
    table = start_table("suit-game", north, east, south)
    prompt = seen_by(table, south).prompt
    move(table, north, "play 5")
    move(table, east, "play 6")
    assert play.make_move(table.id, south, "play K", prompt).scores == [0, 0, 3]


def test_a_prompt_from_another_table_moves_nothing(north, east):
    first, second = start_table("john-o-groats", north, east), start_table("john-o-groats", north, east)
    with pytest.raises(StalePrompt):
        play.make_move(second.id, north, "roll", seen_by(first, north).prompt)


def test_another_seats_used_prompt_is_no_retry(north, east):
    table = start_table("john-o-groats", north, east)
    prompt = seen_by(table, north).prompt
    move(table, north)
    with pytest.raises(StalePrompt):
        play.make_move(table.id, east, "roll", prompt)


def test_an_illegal_move_changes_nothing(north, east):
    table = start_table("jocasta", north, east)
    before = list(Table.objects.values()), list(table.seats.values())
    with pytest.raises(IllegalMove):
        move(table, table.all_seats[seen_by(table, north).waiting_on[0]].user, "move a1 j10")
    assert (list(Table.objects.values()), list(table.seats.values())) == before


def test_the_site_plays_the_last_cards_and_announces_no_turn_for_them(north, east):
    table = play_on(start_table("suit-game", north, east))
    assert Entry.objects.filter(kind="move", by="site").count() == 2
    assert Notice.objects.filter(table=table, kind="your_turn", user=north).count() == 12


def test_the_site_never_rolls_for_a_player(wait, north, east):
    table = start_table("john-o-groats", north, east)
    # Longer than an automatic move would wait.
    wait(hours=24)
    assert lookup.table(table.id).log_length == 1


def test_a_turn_of_several_moves_has_one_deadline_and_one_notice(north, east):
    table = start_table("kingdom-battle", north, east)
    deadline = seen_by(table, north).deadline
    move(table, north, "draw deck")
    assert seen_by(table, north).deadline == deadline
    assert Notice.objects.filter(kind="your_turn").count() == 1


def test_a_bot_finishes_for_someone_who_resigns_and_they_lose(north, east, south):
    table = start_table("suit-game", north, east, south)
    play.resign(table.id, north)
    with pytest.raises(Forbidden):
        play.make_move(table.id, north, "play 5", seen_by(table, north).prompt)
    table = play_on(table)
    assert table.winners and 0 not in table.winners
    assert list(replayed(table, north).winners) == table.winners


def test_resigning_from_kingdom_battle_passes_the_turn_on(north, east, south):
    table = play.resign(start_table("kingdom-battle", north, east, south).id, north)
    assert seen_by(table, east).my_turn


def test_a_table_closes_when_its_last_person_leaves(north):
    table = play.resign(start_table("four-kingdoms", north, "easy", "easy", "easy").id, north)
    assert (table.status, table.winners) == ("finished", [1, 2, 3])
    assert replayed(table, north).over


def test_a_failing_bot_still_moves_and_logs_no_card(north, monkeypatch, caplog):
    def broken(view, moves, rng):
        raise KeyError("red-king")

    game = replace(registry.find("suit-game"), bots={"easy": broken})
    monkeypatch.setattr(registry, "VERSIONS", (game,))
    table = start_table("suit-game", north, "easy")
    bots.play_bots(table.id)
    assert seen_by(table, north).waiting_on == [0]
    assert "KeyError" in caplog.text
    assert "red-king" not in caplog.text


def test_the_sweep_finds_a_bot_whose_task_was_lost(north):
    table = start_table("john-o-groats", "easy", north)
    work()
    assert seen_by(table, north).my_turn


def test_a_damaged_table_is_put_off_and_holds_up_no_other(north):
    damaged, sound = (start_table("kingdom-battle", "easy", north) for _ in range(2))
    Table.objects.filter(pk=damaged.pk).update(snapshot="")
    Entry.objects.filter(table=damaged).update(chance=[])
    work()
    assert lookup.table(damaged.id).fault == "play_bots: TableDamaged"
    assert seen_by(sound, north).my_turn


def test_a_broken_queue_fails_no_move(north, monkeypatch, django_capture_on_commit_callbacks):
    calls = []
    monkeypatch.setattr("celery.Celery.send_task", lambda *args, **_: calls.append(args) or 1 / 0)
    table = start_table("john-o-groats", north, "easy")
    with django_capture_on_commit_callbacks(execute=True):
        move(table, north)
    assert (len(calls), lookup.table(table.id).scores) == (1, [1, 0])
