"""What is pushed, and when."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import time_zones
from games.domain.clock import Clock
from games.models import Notice
from games.models.push import Device, Push
from games.notices import wording
from games.notices.push import topics
from games.services.opening import lobby
from games.services.opening.plans import SeatPlan
from games.services.people import blocks
from games.services.playing import play, talk
from tests.cast import make_user, move, open_table, start_table
from tests.games.notices.email.outbox import letters
from tests.games.notices.push.phones import phone_of, titles

SETTINGS = "/accounts/settings/notifications/"


@pytest.fixture
def phone(wait, push_service, north):
    return phone_of(north, push_service)


@pytest.fixture
def table(phone, wait, north, east):
    """A Suit Game at which north has moved, and been pushed nothing."""
    table = start_table("suit-game", north, east)
    move(table, north)
    wait(seconds=10)
    phone.messages.clear()
    phone.headers.clear()
    return table


def test_a_turn_waits_a_few_seconds_and_is_pushed_once(phone, wait, north, east):
    table = start_table("suit-game", north, east)
    wait(seconds=4)
    assert phone.messages == []
    wait(seconds=1)
    wait(minutes=1)
    [message] = phone.messages
    shown = message["notification"]
    assert (message["web_push"], message["app_badge"]) == (8030, 1)
    assert (shown["title"], shown["body"]) == (
        "Your turn · 4 Kingdoms Suit Game with east",
        "It is your turn in 4 Kingdoms Suit Game.",
    )
    assert (shown["navigate"], shown["tag"], shown["data"]) == (table.url, table.id, {"awaits": True})
    assert not Push.objects.exists()


def test_a_turn_that_is_taken_in_time_is_not_pushed(phone, table, wait, north, east):
    move(table, east)
    wait(seconds=2)
    move(table, north)
    wait(minutes=1)
    assert phone.messages == []


def test_a_table_on_screen_is_not_pushed_to_that_device(phone, table, push_service, wait, north, east):
    tablet = phone_of(north, push_service)
    move(table, east)
    phone.client.post("/push/seen/", {"table": table.id})
    wait(seconds=10)
    assert (len(phone.messages), len(tablet.messages)) == (0, 1)


def test_a_move_does_no_work_for_push(phone, table, push_service, east):
    with CaptureQueriesContext(connection) as queries:
        move(table, east)
    assert not [query for query in queries if "games_device" in query["sql"] or "games_push" in query["sql"]]


def test_each_table_has_one_tag_and_the_count_has_turns_and_invitations(phone, table, wait, north, east):
    move(table, east)
    invited = open_table("jocasta", east, north)
    wait(seconds=10)
    talk.say(table.id, east, "your go")
    wait(seconds=10)
    assert [(one["tag"], one["app_badge"]) for one in phone.notifications] == [
        (table.id, 2),
        (invited.id, 2),
        (table.id, 2),
    ]
    first, second, third = (headers["Topic"] for headers in phone.headers)
    assert first == third != second and table.id not in first
    # The chat replaces the turn's notification, and so must still say whose turn it is.
    assert titles(phone)[2] == "Your turn · 4 Kingdoms Suit Game with east"
    assert "<title>(2) " in phone.client.get("/").text


def test_warnings_and_the_result_are_pushed_and_still_mailed(phone, wait, north, east):
    table = start_table("suit-game", north, east, clock=Clock(86400))
    move(table, east)
    for _ in range(23):
        wait(hours=1)
    wait(seconds=10)
    play.resign(table.id, east)
    wait(seconds=10)
    labels = [title.partition(" · ")[0] for title in titles(phone)]
    assert labels == ["Your turn", "Your time is running out", "Last warning", "Game over"]
    assert any("Last warning" in letter.subject for letter in letters(north))
    assert phone.messages[-1]["app_badge"] == 0


@pytest.mark.parametrize("kind", ["tournament_over", "webhook_off", "ruling"])
def test_any_kind_of_notice_is_pushed_in_the_shared_words(phone, table, wait, north, kind):
    about = table if kind == "ruling" else None
    notice = Notice.objects.create(user=north, kind=kind, table=about, created_at=timezone.now())
    wait(seconds=10)
    [shown] = phone.notifications
    assert shown["title"].startswith(wording.TAGS[kind]) and shown["body"] == wording.sentence(notice, about)


def test_a_notice_that_cannot_be_worded_holds_up_no_other(phone, table, wait, north, east, caplog):
    Notice.objects.create(user=north, kind="unknown", created_at=timezone.now())
    move(table, east)
    wait(seconds=10)
    assert len(phone.messages) == 1 and "could not be written" in caplog.text


def test_someone_put_out_of_a_private_table_learns_nothing_of_it(phone, wait, north, east, south):
    table = open_table("suit-game", east, None, None)
    lobby.join(table.id, north, table.invite)
    talk.say(table.id, east, "a secret")
    lobby.fill_seat(table.id, east, 1, SeatPlan())
    lobby.join(table.id, south, table.invite)
    wait(seconds=10)
    [shown] = phone.notifications
    assert shown["title"] == "You no longer have a seat · 4 Kingdoms Suit Game"
    assert table.id not in shown["navigate"] and "secret" not in shown["body"]


def test_chat_is_pushed_unless_it_is_mine_read_or_blocked(phone, table, wait, north, east):
    talk.say(table.id, north, "mine")
    talk.say(table.id, east, "read")
    talk.mark_read(table.id, north, 2)
    talk.say(table.id, east, "<b>héllo</b>")
    wait(seconds=10)
    talk.say(table.id, east, "blocked")
    blocks.block(north, east)
    wait(seconds=10)
    assert [(one["title"], one["body"]) for one in phone.notifications] == [
        ("Chat · 4 Kingdoms Suit Game with east", "east: <b>héllo</b>")
    ]


def test_the_longest_message_fits(phone, wait, north):
    others = [make_user(letter * 29 + str(number)) for number, letter in enumerate("ễộứ", 2)]
    table = start_table("four-kingdoms", north, *others)
    for other in others:
        talk.say(table.id, other, "\N{GRINNING FACE}" * 500)
    wait(seconds=10)
    assert 1500 < len(json.dumps(phone.messages[0], ensure_ascii=False).encode()) < 3900


def test_only_the_chosen_topics_are_pushed(phone, table, wait, north, east):
    phone.client.post(SETTINGS, {"topics": ["results"]})
    assert topics.wanted_by(north) == ["results"]
    move(table, east)
    talk.say(table.id, east, "hello")
    open_table("jocasta", east, north)
    wait(seconds=10)
    play.resign(table.id, east)
    wait(seconds=10)
    assert titles(phone) == ["Game over · 4 Kingdoms Suit Game with east"]


def test_quiet_hours_hold_everything_but_a_test_and_then_only_what_still_matters_goes(
    phone, table, wait, north, east
):
    phone.client.post(SETTINGS, {"topics": topics.wanted_by(north), "quiet_from": 9, "quiet_until": 11})
    move(table, east)
    lobby.cancel(open_table("jocasta", east, north).id, east)
    wait(seconds=10)
    phone.client.post(SETTINGS, {"device": Device.objects.get().pk, "action": "test"})
    wait(minutes=119)
    assert titles(phone) == ["Notifications work"]
    wait(minutes=1)
    assert titles(phone)[1:] == [
        "Your turn · 4 Kingdoms Suit Game with east",
        "Table cancelled · Jocasta with east",
    ]


@pytest.mark.parametrize("change", ["hours", "zone"])
def test_ending_quiet_hours_lets_pushes_go(phone, table, wait, north, east, change):
    phone.client.post(SETTINGS, {"topics": ["turns"], "quiet_from": 9, "quiet_until": 11})
    move(table, east)
    wait(seconds=10)
    assert phone.messages == []
    if change == "hours":
        phone.client.post(SETTINGS, {"topics": ["turns"]})
    else:
        time_zones.change(north, "Asia/Tokyo")
    wait(seconds=10)
    assert len(phone.messages) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_deleted(phone, table, wait, east, status):
    phone.status, phone.attempts = status, 0
    move(table, east)
    wait(seconds=10)
    wait(hours=1)
    assert phone.attempts == 1 and not Device.objects.exists()


def test_a_failing_service_is_tried_ever_more_rarely_and_the_page_says_so(phone, table, wait, east):
    phone.status, phone.attempts = 503, 0
    move(table, east)
    for _ in range(12):
        wait(seconds=10)
    assert phone.attempts == 4 and "It answered 503." in phone.client.get(SETTINGS).text
    phone.status = 201
    wait(minutes=5)
    assert len(phone.messages) == 1 and "503" not in Device.objects.get().error


def test_retry_after_is_obeyed_and_a_turn_taken_meanwhile_is_dropped(phone, table, wait, north, east):
    phone.status, phone.attempts, phone.answer_headers = 429, 0, {"Retry-After": "600"}
    move(table, east)
    wait(seconds=10)
    wait(minutes=9)
    move(table, north)
    wait(minutes=5)
    assert phone.attempts == 1 and not Push.objects.exists()


def test_a_suspended_account_is_pushed_nothing(phone, table, wait, north, east):
    move(table, east)
    type(north).objects.filter(pk=north.pk).update(is_active=False)
    wait(seconds=10)
    assert phone.messages == []
