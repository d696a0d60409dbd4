"""Queued moves, courtesies, and looking back."""

from datetime import timedelta

import pytest
from django.utils.dateparse import parse_datetime

from games.models import Notice
from games.services.playing import queues
from tests.cast import move, play_on, start_table
from tests.games.api.client import Api, problem
from tests.games.api.world import endpoints, undone


@pytest.fixture
def table(wait, north, east):
    """North has chosen a card, and east has not."""
    table = start_table("suit-game", north, east, visibility="public")
    return move(table, north, "play 5")


def test_a_queued_move_is_shown_to_me_and_then_played(table, wait, north, east):
    api = Api(north)
    offer = api.table(table)["queue_offers"][0]
    assert api.put(f"tables/{table.id}/queue/", {"moves": [offer["move"]]}).json()["queue"] == [offer]
    move(table, east)
    wait(hours=3)
    after = api.table(table)
    assert (after["queue"], after["waiting_on"], after["my_turn"]) == ([], [1], False)


def test_a_queue_that_cannot_be_kept_is_refused(table, north):
    api, path = Api(north), f"tables/{table.id}/queue/"
    assert problem(api.put(path, {"moves": ["play 99"]})) == (422, "illegal_move")
    assert problem(api.put(path, {"moves": ["play 6"], "prompt": "old"})) == (409, "stale_prompt")
    assert api.table(table)["queue"] == []


def test_a_dropped_move_is_named(table, north):
    table.seats.filter(user=north).update(dropped=["play 6"])
    (label,) = Api(north).table(table)["dropped"]
    assert "6" in label


@pytest.mark.parametrize("wanted", [True, False, None])
def test_the_only_move_setting_is_shown(table, north, wanted):
    answer = Api(north).put(f"tables/{table.id}/only-move/", {"play_only_move": wanted})
    assert answer.json()["play_only_move"] is wanted


def all_readable(api, table):
    """The answer of every GET that needs no more than a table's id."""
    paths = [
        e.path.removeprefix("/api/v1/").replace("tables/{id}", f"tables/{table.id}")
        for e in endpoints()
        if e.method == "GET"
    ]
    paths += ["lobby/?status=playing", "tables/?turn=mine", f"tables/{table.id}/position/?step=2"]
    answers = {path: api.get(path) for path in paths if "{" not in path}
    return {path: (answer.json(), answer.get("ETag")) for path, answer in answers.items()}


@pytest.mark.parametrize("viewer", ["east", "stranger"])
def test_no_route_shows_anothers_sealed_choice_or_queue(wait, north, east, stranger, viewer):
    table = start_table("suit-game", north, east, visibility="public")
    api, shown = Api({"east": east, "stranger": stranger}[viewer]), []
    for card, queue, only_move in (("play 5", [], None), ("play 9", ["play 2", "play 3"], True)):
        with undone():
            move(table, north, card)
            queues.set_queue(table.id, north, queue)
            queues.set_play_only_move(table.id, north, only_move)
            table.seats.filter(user=north).update(dropped=queue)
            shown.append(all_readable(api, table))
    assert shown[0] == shown[1]


def test_a_repeated_gift_of_time_is_given_once(table, north):
    api = Api(north)
    seen = api.table(table)["seats"][1]["deadline"]
    for _ in range(2):
        answer = api.post(f"tables/{table.id}/seats/1/give-time/", {"deadline": seen}).json()
        assert parse_datetime(answer["seats"][1]["deadline"]) - parse_datetime(seen) == timedelta(days=1)


@pytest.mark.parametrize("deadline", ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "soon", 7])
def test_an_impossible_deadline_is_refused(table, north, deadline):
    answer = Api(north).post(f"tables/{table.id}/seats/1/give-time/", {"deadline": deadline})
    assert answer.json()["field"] == "deadline"


def test_two_pokes_are_one_nudge(table, north, east):
    for _ in range(2):
        assert Api(north).post(f"tables/{table.id}/seats/1/poke/").status_code == 200
    assert [notice.user for notice in Notice.objects.filter(kind=Notice.Kind.POKED)] == [east]


def test_a_long_silent_seat_is_handed_to_a_bot_and_taken_back(wait, north, east):
    table = move(start_table("jocasta", north, east, clock=None), north)
    path = f"tables/{table.id}/seats/1/hand-to-bot/"
    assert problem(Api(north).post(path)) == (409, "wrong_status")
    wait(days=28)
    wait(days=3)
    assert Api(north).post(path).json()["seats"][1]["stand_in"] == "holding"
    assert Api(east).post(f"tables/{table.id}/take-back/").json()["seats"][1]["stand_in"] == "turn"
    wait(minutes=1)
    move(table, north)
    assert Api(east).get(f"tables/{table.id}/").json()["my_turn"] is True


def test_a_past_position_is_the_view_that_i_had_then(table, north):
    api = Api(north)
    then, words = api.table(table), api.get(f"tables/{table.id}/position/").json()
    assert (words["step"], words["view"]) == (then["history_length"], then["view"])
    assert words["description"]
    play_on(table)
    assert api.get(f"tables/{table.id}/position/?step={words['step']}").json() == words
    assert problem(api.get(f"tables/{table.id}/position/?step={10**30}")) == (404, "not_found")


def test_hands_open_only_once_the_game_is_over(north, east, stranger):
    table = start_table("kingdom-battle", north, east, visibility="public")
    dealt = [Api(player).table(table)["view"] for player in (north, east)]
    step = Api(stranger).table(table)["history_length"]
    path = f"tables/{table.id}/hands/?step={step}"
    assert problem(Api(north).get(path)) == (409, "wrong_status")
    Api(east).post(f"tables/{table.id}/resign/")
    assert Api(stranger).get(path).json() == {"step": step, "views": dealt}
