"""Following one table's history and chat."""

import json
import threading
from contextlib import ExitStack

import pytest

from accounts import tokens
from games.models import Table
from games.services.opening import lobby
from games.services.people import blocks
from games.services.playing import talk
from games.streams import subscriptions
from tests.cast import move, open_table, start_table
from tests.games.api.client import Api
from tests.games.streams.listener import Listener
from tests.harness.programs import wait_for


@pytest.fixture
def table(north, east):
    return start_table("suit-game", north, east, visibility="public")


def follow(port, table, user, query="", **options):
    token = tokens.issue(user, "test")[1]
    return Listener(port, f"/api/v1/tables/{table.id}/events/?{query}", token, **options)


def read(user, table, query=""):
    return Api(user).get(f"tables/{table.id}/events/?{query}")


def test_pages_of_any_size_give_my_history_and_chat_once_in_order(table, north, east, wait):
    for act in (
        lambda: move(table, north),
        lambda: talk.say(table.id, east, "Hm"),
        lambda: move(table, east),
    ):
        wait(seconds=1)
        act()
    whole = read(north, table).json()["results"]
    assert [found["type"] for found in whole[-3:]] == ["step", "chat", "step"]
    assert [f["step"] for f in whole if f["step"]] == Api(north).everything(f"tables/{table.id}/history/")
    cursor, singly = "", []
    while (page := read(north, table, f"limit=1&after={cursor}").json())["results"]:
        cursor, singly = page["cursor"], singly + page["results"]
    assert singly == whole


def test_chat_before_the_start_reaches_those_who_have_sat_down(north, east, south):
    waiting = open_table("kingdom-battle", north, east, south)
    lobby.join(waiting.id, east)
    talk.say(waiting.id, north, "Shall we?")
    heard = [[one["chat"]["text"] for one in read(user, waiting).json()["results"]] for user in (east, south)]
    assert heard == [["Shall we?"], []]


def test_a_stream_shows_each_viewer_only_what_is_theirs(port, table, north, east, stranger):
    with ExitStack() as stack:
        mine, theirs, watching = streams = [
            stack.enter_context(follow(port, table, user, "after=now")) for user in (north, east, stranger)
        ]
        assert all(stream.block() == {"retry": "1000"} for stream in streams)
        talk.say(table.id, east, "Good luck")
        assert [json.loads(s.event()["data"])["chat"]["text"] for s in (mine, theirs)] == ["Good luck"] * 2
        move(table, north, "play 7")
        steps = [json.loads(stream.event()["data"])["step"] for stream in (mine, theirs, watching)]
    assert ["7" in json.dumps(step["events"]) for step in steps] == [True, False, False]


def test_a_stream_resumes_after_its_last_event(port, table, north):
    cursor = read(north, table).json()["cursor"]
    talk.say(table.id, north, "Missed")
    with follow(port, table, north, "after=now", **{"Last-Event-ID": cursor}) as stream:
        assert stream.event()["event"] == "chat"


def test_long_polls_hold_no_thread_and_all_hear_of_a_move(port, table, north, east, settings):
    settings.KINGPOST_STREAMS_PER_ACCOUNT = 20
    threads = threading.active_count()
    with ExitStack() as stack:
        polls = [
            stack.enter_context(follow(port, table, east, "after=now&wait=30", stream=False))
            for _ in range(12)
        ]
        wait_for(lambda: subscriptions.count() == 12, "every poll to wait")
        assert read(east, table).status_code == 200
        assert threading.active_count() <= threads + 3
        wait_for(lambda: all(s.cursor for s in subscriptions._watching[f"table:{table.id}"]), "the cursors")
        move(table, north)
        assert {poll.json()["results"][0]["step"]["seat"] for poll in polls} == {0}


def test_a_blocked_players_lines_are_left_out_and_move_no_cursor(table, north, east):
    blocks.block(north, east)
    before = read(north, table).json()
    talk.say(table.id, east, "Hello?")
    assert read(north, table).json() == before
    assert read(north, table, "after=now").json()["cursor"] == before["cursor"]


def test_a_spectator_cannot_count_the_chat_by_trying_cursors(table, north, stranger):
    talk.say(table.id, north, "Hello")
    assert {read(stranger, table, f"after=0-0-{line}").status_code for line in (1, 2)} == {400}


@pytest.mark.parametrize("cursor", ["7", "0-999-0", "0-0-5", "-1-0-0", "0-%00-0"])
def test_a_bad_cursor_is_named(table, north, cursor):
    assert read(north, table, f"after={cursor}").json()["field"] == "after"


def test_a_cursor_from_before_a_restore_has_expired(table, north):
    cursor = read(north, table).json()["cursor"]
    Table.objects.update(timeline=5)
    assert read(north, table, f"after={cursor}").json()["code"] == "cursor_expired"


def test_a_stream_ends_when_its_table_is_cancelled(port, north):
    table = open_table("suit-game", north, None)
    with follow(port, table, north) as stream:
        stream.block(), stream.block()
        lobby.cancel(table.id, north)
        assert stream.block() == {}
    assert read(north, table).json()["code"] == "wrong_status"


@pytest.mark.parametrize("path", ["tables/?", "tables/?turn=mine&", "invitations/?", "lobby/?"])
def test_every_list_of_tables_filters_by_game(north, east, path):
    for slug in ("suit-game", "john-o-groats"):
        start_table(slug, north, east)
        open_table(slug, east, north)
        open_table(slug, east, None, visibility="public")
    assert {found["game"] for found in Api(north).everything(f"{path}game=suit-game")} == {"suit-game"}
    assert len({found["game"] for found in Api(north).everything(path)}) == 2
    assert Api(north).get(f"{path}game=chess").json()["field"] == "game"
