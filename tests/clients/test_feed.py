"""The feed and streams on real processes, PostgreSQL and Redis."""

import psycopg

from games.models import Notice
from tests.clients import bot_trial
from tests.games.streams.listener import Listener
from tests.harness.remote import Remote

TABLE = {"game": "suit-game", "seats": [{"user": "north"}, {"user": "east"}], "visibility": "public"}
COLUMNS = ", ".join(f.column for f in Notice._meta.concrete_fields if f.name not in ("id", "number"))


def test_no_event_is_lost_to_a_late_commit_a_frozen_redis_or_a_shutdown(make_site, postgres, redis_server):
    site = make_site(DATABASE_URL=postgres.create_database(), REDIS_URL=redis_server.url)
    web = site.start("web")
    norths, easts = bot_trial.add_users(site, "north", "east")
    north, east = Remote(site, norths), Remote(site, easts)
    first = north.post("tables/", TABLE)["id"]

    with psycopg.connect(site.env["DATABASE_URL"]) as slow:
        # This notice takes its id before the next one, and commits after it has been read.
        slow.execute(f"INSERT INTO games_notice ({COLUMNS}) SELECT {COLUMNS} FROM games_notice")
        second = north.post("tables/", TABLE)["id"]
        early = east.get("events/")
    late = east.get(f"events/?after={early['cursor']}")
    assert [event["table"] for event in early["results"]] == [first, second]
    assert [(event["id"], event["table"]) for event in late["results"]] == [("3", first)]

    with (
        Listener(site.port, f"/tables/{first}/stream/") as page,
        Listener(site.port, "/api/v1/events/?after=3", easts) as feed,
        Listener(site.port, "/api/v1/events/?after=now&wait=30", norths, stream=False) as poll,
    ):
        waiting = page.event()
        north.post("tables/", TABLE)
        assert feed.event()["event"] == "invited"
        redis_server.freeze()
        north.post(f"tables/{first}/cancel/")
        assert page.event() != waiting and feed.event()["event"] == "cancelled"
        redis_server.thaw()

        web.terminate()
        assert poll.json()["results"] == []
        # A stream that was cut, and not ended, would raise here.
        assert b"event" not in page.answer.read() + feed.answer.read()
    assert web.wait(10) == 0 and "Traceback" not in site.log()


def test_the_example_bot_misses_no_turn_though_it_is_throttled_and_killed(make_site):
    events = bot_trial.play(make_site(KINGPOST_API_RATE="40/sec"), ["suit-game"] * 3, timeout=120)
    assert events["invited"] == events["game_over"] == 3
