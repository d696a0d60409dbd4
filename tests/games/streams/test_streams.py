"""Long polls and streams, against a server in this process."""

import json
import os
import time
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
import redis
from django.db import OperationalError
from django.test import Client

from accounts import tokens
from games.models import Table
from games.services.playing import play
from games.streams import hub, polling, serving, subscriptions
from games.work import pubsub
from tests.cast import move, open_table, seen_by, start_table
from tests.games.streams.listener import Listener
from tests.harness.programs import wait_for

FEED = "/api/v1/events/"


def secret(user):
    return tokens.issue(user, "test")[1]


def page(port, table, user=None):
    client = Client()
    if user:
        client.force_login(user)
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    return Listener(port, f"/tables/{table.id}/stream/", Cookie=cookie)


@pytest.fixture
def quick_poll(monkeypatch):
    monkeypatch.setattr(hub, "DEAF_POLL_SECONDS", 0.05)
    monkeypatch.setattr(hub, "SAFETY_POLL_SECONDS", 0.05)


def test_a_page_hears_its_version_at_once_and_after_each_change(port, north, east):
    table = start_table("suit-game", north, east)
    with page(port, table, east) as stream:
        assert stream.event() == {"event": "change", "data": seen_by(table, east).version}
        assert stream.answer.headers["X-Accel-Buffering"] == "no"
        move(table, north)
        assert stream.event()["data"] == seen_by(table, east).version


def test_only_a_public_table_streams_to_strangers(port, north, east, stranger):
    private = start_table("suit-game", north, east)
    public = start_table("suit-game", north, east, visibility="public")
    for viewer in (None, stranger):
        with page(port, private, viewer) as refused, page(port, public, viewer) as stream:
            assert refused.answer.status == 404
            assert stream.event()["data"] == seen_by(public, None).version


def test_secret_changes_send_nothing_and_never_put_off_a_keep_alive(port, north, east, monkeypatch):
    monkeypatch.setattr(serving, "KEEP_ALIVE_SECONDS", 0.1)
    table = start_table("suit-game", north, east)
    with page(port, table, east) as stream:
        stream.event()
        stream.connection.sock.setblocking(False)
        heard, deadline = b"", time.monotonic() + 10
        # A change that only north may see, and its wake-up, far more often than the keep-alive.
        while heard.count(b"keep-alive") < 3 and time.monotonic() < deadline:
            table.seats.filter(user=north).update(play_only_move=len(heard) % 2)
            pubsub.announce(f"table:{table.id}")
            time.sleep(0.01)
            heard += stream.answer.fp.read1() or b""
    assert heard.count(b"keep-alive") >= 3 and b"change" not in heard


def test_a_long_poll_answers_as_soon_as_there_is_news(port, north, east):
    with Listener(port, f"{FEED}?wait=30", secret(east), stream=False) as poll:
        wait_for(subscriptions.count)
        table = open_table("suit-game", north, east)
        assert [(event["type"], event["table"]) for event in poll.json()["results"]] == [
            ("invited", table.id)
        ]


def test_a_long_poll_with_no_news_waits_and_keeps_the_cursor(port, north, east):
    open_table("suit-game", north, east)
    began = time.monotonic()
    with Listener(port, f"{FEED}?after=1&wait=0.3", secret(east), stream=False) as poll:
        assert poll.json() == {"results": [], "cursor": "1"}
    assert time.monotonic() - began >= 0.29


def test_a_stream_resumes_from_the_last_event_id_and_counts_as_one_request(port, north, east, settings):
    settings.KINGPOST_API_RATE = "1/min"
    table = start_table("suit-game", north, east)
    with Listener(port, f"{FEED}?after=0&limit=1", secret(east), **{"Last-Event-ID": "1"}) as stream:
        events = [stream.event(), stream.event()]
        play.resign(table.id, north)
        events.append(stream.event())
    assert [(e["id"], e["event"]) for e in events] == [
        ("2", "started"),
        ("3", "your_turn"),
        ("4", "game_over"),
    ]
    assert json.loads(events[2]["data"])["table"] == table.id


def test_a_refused_stream_gets_the_apis_own_problem(port, north):
    with Listener(port, FEED) as anonymous, Listener(port, f"{FEED}?after=7", secret(north)) as ahead:
        assert (anonymous.json()["code"], ahead.json()["code"]) == ("not_authenticated", "invalid")


def test_revoking_a_token_ends_its_idle_stream(quick_poll, port, north):
    token, text = tokens.issue(north, "test")
    with Listener(port, FEED, text) as stream:
        assert [stream.block(), stream.block()] == [{"retry": "1000"}, {"id": "0"}]
        time.sleep(0.2)
        tokens.revoke(north, token.pk)
        assert stream.answer.read() == b""


def test_the_poll_finds_what_no_wake_up_told(quick_poll, port, north, east, monkeypatch):
    monkeypatch.setattr(pubsub, "announce", lambda *topics: None)
    table = start_table("suit-game", north, east)
    with page(port, table, east) as stream, Listener(port, f"{FEED}?after=3", secret(east)) as feed:
        stream.event()
        time.sleep(0.2)
        play.resign(table.id, north)
        assert stream.event()["data"] == seen_by(table, east).version
        assert feed.event()["event"] == "game_over"


def test_redis_alone_wakes_a_stream_over_one_connection(
    redis_server, port, north, east, settings, monkeypatch
):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(hub, "PING_SECONDS", 0.2)
    monkeypatch.setattr(polling, "fingerprints", Mock(side_effect=OperationalError))
    table = start_table("suit-game", north, east)
    with page(port, table, east) as stream, redis.Redis.from_url(redis_server.url) as client:
        stream.event()
        subscribers = wait_for(lambda: client.client_list("pubsub"))
        time.sleep(0.7)
        move(table, north)
        assert stream.event()["data"] == seen_by(table, east).version
        assert [one["id"] for one in client.client_list("pubsub")] == [subscribers[0]["id"]]


@pytest.mark.parametrize("logged_in", [True, False])
def test_streams_are_limited_and_a_closed_one_makes_room(port, north, east, settings, logged_in):
    setattr(settings, f"KINGPOST_STREAMS_PER_{'ACCOUNT' if logged_in else 'ADDRESS'}", 2)
    table = start_table("suit-game", north, east, visibility=Table.Visibility.PUBLIC)
    with ExitStack() as stack:

        def opened(user=north if logged_in else None):
            stream = stack.enter_context(page(port, table, user))
            return stream, stream.answer.status

        (first, _), _, (third, status) = opened(), opened(), opened()
        assert (status, third.answer.headers["Retry-After"]) == (429, "30")
        assert opened(east)[1] == 200
        first.connection.close()
        wait_for(lambda: subscriptions.count() == 2)
        assert opened()[1] == 200


def test_announcing_clears_away_the_pipe_of_a_killed_process(settings, tmp_path):
    settings.KINGPOST_DATA_DIR = tmp_path
    pubsub.pipe_folder().mkdir()
    os.mkfifo(pubsub.pipe_folder() / "killed.pipe")
    pubsub.announce("table:x")
    assert list(pubsub.pipe_folder().iterdir()) == []
