"""The feed's events, cursors and pruning."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Scope
from games.models import Notice
from games.notices import feed, feed_pruning
from games.services.playing import play
from tests.cast import move, open_table, start_table, work
from tests.games.api.client import Api, problem


def leave(user, count=1, days_ago=0, mail=Notice.Mail.SENT):
    at = timezone.now() - timedelta(days=days_ago)
    Notice.objects.bulk_create(
        Notice(user=user, kind=Notice.Kind.WEBHOOK_OFF, created_at=at, mail=mail) for _ in range(count)
    )


def ids(answer):
    return [int(event["id"]) for event in answer.json()["results"]]


def test_one_cursor_follows_a_table_from_invitation_to_end(north, east):
    table, api = start_table("suit-game", north, east), Api(east)
    first = api.get("events/").json()
    play.resign(table.id, north)
    second = api.get(f"events/?after={first['cursor']}").json()

    assert [event["type"] for event in first["results"]] == ["invited", "started", "your_turn"]
    (ending,) = second["results"]
    assert (ending["type"], ending["table"], ending["game"]) == ("game_over", table.id, "suit-game")
    assert api.get(f"events/?after={second['cursor']}").json() == {"results": [], "cursor": second["cursor"]}


def test_cursors_count_nothing_of_other_peoples(north, east):
    leave(north), leave(east, 5), leave(north)
    assert ids(Api(east).get("events/")) == [1, 2, 3, 4, 5]
    answer = Api(north).get("events/")
    assert (ids(answer), answer.json()["cursor"]) == ([1, 2], "2")


def test_an_opponents_choice_adds_nothing_to_my_feed(north, east):
    table, api = start_table("suit-game", north, east), Api(east)
    before = api.get("events/").content
    move(table, north)
    assert api.get("events/").content == before


def test_a_long_feed_comes_in_pages(north, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 2)
    leave(north, 4)
    api = Api(north)
    first = api.get("events/?limit=3")
    assert (ids(first), ids(api.get(f"events/?after={first.json()['cursor']}"))) == ([1, 2, 3], [4])


def test_now_skips_what_has_happened(north):
    leave(north, 3)
    assert Api(north).get("events/?after=now").json() == {"results": [], "cursor": "3"}


@pytest.mark.parametrize("after", ["x", "-1", "1.0", "9" * 40, "%C2%B2", "2"])
def test_a_malformed_or_early_cursor_is_told_how_to_catch_up(north, after):
    leave(north)
    answer = Api(north).get(f"events/?after={after}")
    assert problem(answer) == (400, "invalid")
    assert answer.json()["field"] == "after" and "after=now" in answer.json()["detail"]


def test_bad_queries_name_their_field(north):
    api = Api(north)
    for query in ["wait=31", "wait=-1", "wait=nan", "wait=inf", "wait=x", "limit=0", "after=%00"]:
        answer = api.get(f"events/?{query}")
        assert (answer.status_code, answer.json()["field"]) == (400, query.split("=")[0])


def test_the_feed_needs_the_read_scope(north):
    assert problem(Api().get("events/")) == (401, "not_authenticated")
    assert problem(Api(north, [Scope.PLAY]).get("events/")) == (403, "forbidden")


def test_a_cursor_from_before_unread_pruned_events_has_expired(north, monkeypatch):
    monkeypatch.setattr(feed_pruning, "BATCH", 2)
    api = Api(north)
    cursor = api.get("events/").json()["cursor"]
    leave(north, 5, days_ago=31), leave(north, days_ago=29)
    work()

    answer = api.get(f"events/?after={cursor}")
    assert problem(answer) == (410, "cursor_expired") and "after=now" in answer.json()["detail"]
    assert ids(api.get("events/")) == ids(api.get("events/?after=5")) == [6]
    assert Notice.objects.count() == 1


def test_pruning_keeps_pending_mail_and_the_notices_of_an_open_turn(north, east):
    table = start_table("suit-game", north, east)
    move(table, north)
    Notice.objects.update(created_at=timezone.now() - timedelta(days=31), mail=Notice.Mail.SENT)
    leave(north, days_ago=31, mail=Notice.Mail.PENDING)
    feed_pruning.prune()
    assert list(north.notices.values_list("kind", flat=True)) == ["webhook_off"]
    assert east.notices.filter(kind="your_turn").exists()
    assert not east.notices.filter(kind="invited").exists()


def test_the_cursor_passes_the_notices_of_a_deleted_table(north, east):
    table, api = open_table("suit-game", north, east), Api(east)
    cursor = api.get("events/").json()["cursor"]
    table.delete()
    assert api.get("events/?after=0").json() == {"results": [], "cursor": cursor}


def test_readers_at_once_agree_on_the_numbers(transactional_db, north):
    leave(north, 50)
    together = threading.Barrier(4)

    def read(_):
        together.wait()
        try:
            return [(notice.number, notice.pk) for notice in feed.read(north.pk, None, 100).notices]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as readers:
        pages = list(readers.map(read, range(4)))
    assert pages == [list(enumerate(north.notices.order_by("pk").values_list("pk", flat=True), 1))] * 4
