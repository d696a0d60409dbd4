"""`kingpost verify`."""

import io
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from games.models import Entry, Seat, Table
from games.services.playing import play
from tests.cast import open_table, play_on, start_table


def verify(*arguments):
    output = io.StringIO()
    try:
        call_command("verify", *arguments, stdout=output)
    except CommandError as error:
        return False, f"{output.getvalue()}{error}"
    return True, output.getvalue()


def after_moves(table, moves):
    counter = count()
    return play_on(table, until=lambda _: next(counter) == moves)


@pytest.mark.parametrize("game", ["four-kingdoms", "kingdom-battle", "suit-game", "jocasta", "john-o-groats"])
def test_sound_tables_pass_at_every_stage(game, north, east, south, west, wait):
    people = (north, east, south, west)[: 4 if game == "four-kingdoms" else 2]
    open_table(game, *people)
    table = after_moves(start_table(game, *people, seating="random"), 12)
    assert verify() == (True, "Checked 2 tables: all is as the logs say.\n")
    wait(days=4)
    wait(days=1)
    assert verify()[0]
    for person in people:
        if Table.objects.get(pk=table.id).status == "playing":
            play.resign(table.id, person)
            assert verify()[0]


@pytest.mark.parametrize(
    ("model", "damage", "named"),
    [
        (Table, {"snapshot": "{"}, "snapshot"),
        (Table, {"scores": [9, 9]}, "scores"),
        (Table, {"status": "finished"}, "status"),
        (Table, {"log_length": 2}, "log_length"),
        (Table, {"chance_drawn": 99}, "chance_drawn"),
        (Table, {"steps_shown": [0, 0, 0]}, "steps_shown"),
        (Seat, {"awaited": False}, "awaited"),
        (Seat, {"awaited": True}, "awaited"),
        (Seat, {"prompt_number": 0}, "prompt_number"),
        (Seat, {"clock_due_at": None}, "no work is due"),
        (Entry, {"audience": 0}, "events"),
    ],
)
def test_what_follows_from_the_log_is_named_and_repaired(north, east, model, damage, named):
    table = after_moves(start_table("kingdom-battle", north, east), 6)
    model.objects.update(**damage)
    passed, said = verify()
    assert not passed and named in said and table.id in said
    assert verify("--repair")[0] and verify()[0]
    assert after_moves(table, 2).log_length > table.log_length


def test_a_secret_event_made_public_is_found_and_hidden_again(north, east, south, west):
    entry = start_table("four-kingdoms", north, east, south, west).entries.get(number=0)
    Entry.objects.filter(pk=entry.pk).update(events=[event | {"audience": None} for event in entry.events])
    assert "events differ" in verify("--repair")[1]
    assert Entry.objects.get(pk=entry.pk).events == entry.events


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda table: table.entries.filter(number=2).delete(), "the log has lost entries"),
        (
            lambda table: table.entries.filter(number=2).update(move="play red-king"),
            "entry 2 does not replay",
        ),
        (lambda table: Table.objects.update(seed="ab" * 32), "do not follow from the seed"),
    ],
)
def test_a_broken_log_is_left_alone_and_no_card_is_named(north, east, damage, fault):
    damage(after_moves(start_table("kingdom-battle", north, east), 6))
    before = list(Table.objects.values())
    passed, said = verify("--repair")
    assert not passed and fault in said and "king" not in said
    assert list(Table.objects.values()) == before


def test_an_unknown_table_is_named(db):
    assert verify("nowhere") == (False, "There is no table 'nowhere'.")
