from datetime import timedelta

import pytest
from django.utils import timezone

from games.domain.clock import Clock
from games.models import Entry, Table
from rules_engine import records
from tests.cast import open_table, play_on, start_table
from tests.games.api.client import Api, problem

DUEL = {"game": "john-o-groats", "seats": [{"user": "north"}, {"user": "east"}]}


def test_me_names_the_account(north):
    assert Api(north).get("me/").json()["username"] == "north"


def test_games_lists_seat_counts_and_options(north):
    games = {game["slug"]: game for game in Api(north).everything("games/")}
    assert games["four-kingdoms"]["seats"] == [3, 4]
    assert [(o["name"], o["values"]) for o in games["jocasta"]["options"]] == [
        ("movement", ["exact", "up-to"])
    ]


def test_a_new_table_has_the_contracts_defaults(north, east):
    answer = Api(north).post("tables/", DUEL)
    expected = {
        "status": "waiting",
        "clock": {"per_move": 259200},
        "on_timeout": "bot",
        "visibility": "private",
        "seating": "random",
        "my_seat": 0,
        "legal_moves": [],
        "view": None,
        "deadline": None,
        "winners": [],
    }
    assert answer.status_code == 201
    assert {key: answer.json()[key] for key in expected} == expected


def test_a_repeated_idempotency_key_opens_one_table(north, east):
    ids = {Api(north).post("tables/", DUEL, **{"Idempotency-Key": "k"}).json()["id"] for _ in range(2)}
    assert ids == {Table.objects.get().id}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"game": "chess"}, "game"),
        ({"game": None}, "game"),
        ({"game": "a\0"}, "game"),
        ({"seats": []}, "seats"),
        ({"seats": "north"}, "seats"),
        ({"seats": [None, 3]}, "seats"),
        ({"seats": [{"user": "north"}, {}]}, "seats"),
        ({"seats": [{"user": "north"}, {"user": "east", "bot": "easy"}]}, "seats"),
        ({"seats": [{"user": "north"}, {"user": "NORTH"}]}, "seats"),
        ({"seats": [{"user": "north"}, {"user": "nobody"}]}, "seats"),
        ({"seats": [{"user": "north"}, {"user": "\ud800"}]}, "seats"),
        ({"seats": [{"user": "north"}, {"bot": "genius"}]}, "seats"),
        ({"seats": [{"user": "east"}, {"open": True}]}, "seats"),
        ({"options": {"crusade": True}}, "options"),
        ({"options": []}, "options"),
        ({"clock": {"per_move": 1}}, "clock"),
        ({"clock": {"per_move": 10**30}}, "clock"),
        ({"clock": {"per_move": True}}, "clock"),
        ({"clock": {}}, "clock"),
        ({"clock": 5}, "clock"),
        ({"on_timeout": "sulk"}, "on_timeout"),
        ({"seating": {}}, "seating"),
        ({"visiblity": "public"}, "visiblity"),
    ],
)
def test_a_bad_table_is_refused_by_field(north, east, change, field):
    answer = Api(north).post("tables/", DUEL | change)
    assert (*problem(answer), answer.json()["field"]) == (400, "invalid", field)
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"null", b"\xff\xfe\xfd", b'{"a": NaN}', b"[" * 20000, b'{"a": %s}' % (b"9" * 9000)]
)
def test_a_body_that_is_no_json_object_is_refused(north, body):
    assert problem(Api(north).post("tables/", body)) == (400, "invalid")


def test_a_private_open_seat_needs_the_invite(north, east):
    table = open_table("jocasta", north, None)
    api = Api(east)
    assert problem(api.post(f"tables/{table.id}/join/")) == (404, "not_found")
    assert problem(api.post(f"tables/{table.id}/join/", {"invite": "é"})) == (404, "not_found")
    invite = Api(north).table(table)["invite"]
    assert api.post(f"tables/{table.id}/join/", {"invite": invite}).json()["status"] == "playing"


def test_a_spectator_has_no_seat_prompt_or_invite(north, east, stranger):
    seen = Api(stranger).table(start_table("jocasta", north, east, visibility="public"))
    assert [seen[key] for key in ("my_seat", "prompt", "invite", "seed", "legal_moves")] == [None] * 4 + [[]]


@pytest.mark.parametrize("route", ["", "history/", "record/"])
def test_anothers_private_table_is_not_found(north, east, stranger, route):
    table = start_table("jocasta", north, east)
    assert problem(Api(stranger).get(f"tables/{table.id}/{route}")) == (404, "not_found")


@pytest.mark.parametrize("path", ["tables/%00/", "tables/none/", "tables/é/history/", "nothing/", "me"])
def test_a_wrong_address_is_not_found(north, path):
    assert problem(Api(north).get(path)) == (404, "not_found")


def test_a_table_is_unchanged_by_time_alone(north, east, time_machine):
    table, api = start_table("john-o-groats", north, east), Api(north)
    etag = api.get(f"tables/{table.id}/")["ETag"]
    time_machine.move_to(timezone.now() + timedelta(hours=5))
    assert api.get(f"tables/{table.id}/", **{"If-None-Match": etag}).status_code == 304
    api.move(table, "roll")
    assert api.get(f"tables/{table.id}/", **{"If-None-Match": etag}).status_code == 200


def test_my_turns_come_most_urgent_first_across_pages(north, east):
    clocks = [None, Clock(9000), None, Clock(700), Clock(5000)]
    tables = [start_table("john-o-groats", north, east, clock=clock) for clock in clocks]
    start_table("john-o-groats", east, north)
    listed = [table["id"] for table in Api(north).everything("tables/?turn=mine&limit=2")]
    assert listed == [tables[3].id, tables[4].id, tables[1].id, *sorted([tables[0].id, tables[2].id])]


def test_all_my_tables_come_newest_first(north, east, stranger):
    tables = [open_table("jocasta", north, east) for _ in range(3)]
    open_table("jocasta", north, stranger)
    assert [t["id"] for t in Api(east).everything("tables/?limit=2")] == [t.id for t in reversed(tables)]


@pytest.mark.parametrize("query", ["cursor=x", "cursor=%00", "cursor=é", "limit=0", "turn=yours", "status=x"])
def test_a_bad_query_is_refused(north, query):
    assert problem(Api(north).get(f"tables/?{query}")) == (400, "invalid")


def test_a_damaged_table_spoils_no_list(north, east):
    damaged, sound = start_table("jocasta", north, east), start_table("jocasta", north, east)
    Table.objects.filter(pk=damaged.pk).update(snapshot="")
    Entry.objects.filter(table=damaged).update(chance=["die 9"])
    api = Api(north)
    assert {t["id"]: t["view"] is not None for t in api.everything("tables/")} == {
        damaged.id: False,
        sound.id: True,
    }
    assert problem(api.get(f"tables/{damaged.id}/")) == (503, "table_damaged")


def test_the_history_is_numbered_without_gaps(north, east):
    table = play_on(start_table("john-o-groats", north, east))
    steps = Api(north).everything(f"tables/{table.id}/history/?limit=5")
    assert [step["number"] for step in steps] == list(range(1, table.log_length + 1))
    assert steps[-1]["events"][-1]["type"] == "table_finished"


def test_the_record_waits_for_the_end_and_then_replays(north, east):
    table, api = start_table("suit-game", north, east), Api(north)
    assert problem(api.get(f"tables/{table.id}/record/")) == (409, "wrong_status")
    table = play_on(table)
    *_, last = records.transitions(records.read(api.get(f"tables/{table.id}/record/").content))
    assert (list(last.position.winners), list(last.position.scores)) == (table.winners, table.scores)
