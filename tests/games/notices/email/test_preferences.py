from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.domain.clock import Clock
from games.domain.refusals import Invalid
from games.models import Notice
from games.notices import quiet_hours
from games.notices.email import timing
from games.notices.email.preferences import preferences_of, set_preferences, unsubscribe_url
from games.services.playing import play
from tests.cast import move, open_table, seen_by, start_table
from tests.games.notices.email.outbox import letters, prefer, tags

BERLIN = ZoneInfo("Europe/Berlin")
PAGE = "/accounts/settings/mail/"
ZONES = st.sampled_from(["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"])
INSTANTS = st.datetimes(datetime(2030, 1, 1), datetime(2031, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001


def choose(user, **changes):
    set_preferences(user, replace(preferences_of(user), **changes))


def near_the_deadline(wait, table, user):
    wait(seconds=(seen_by(table, user).deadline - timezone.now()).total_seconds() - 600)


def test_a_digest_gathers_the_days_news_into_one_mail_at_my_hour(wait, north, east):
    prefer(north, mail_mode="digest", digest_hour=7, time_zone="Asia/Tokyo")
    waiting, moved, over = (start_table("john-o-groats", north, east) for _ in range(3))
    invitation = open_table("jocasta", east, north)
    play.resign(over.id, east)
    wait(hours=1)
    move(moved, north)
    wait(hours=11, minutes=59)
    assert not letters(north)
    wait(minutes=1)
    [digest] = letters(north)
    assert digest.subject == "Your digest for 8 January: your turn at 1 table"
    assert "is over. You won. east resigned." in digest.body
    assert [table.url in digest.body for table in (waiting, over, invitation, moved)] == [True] * 3 + [False]


@pytest.mark.parametrize(
    ("eve", "sent_at"), [((2030, 3, 30), "03:30 CEST"), ((2030, 10, 26), "02:30 CEST")], ids=["on", "back"]
)
def test_a_digest_at_half_past_two_goes_once_as_the_clocks_change(
    wait, time_machine, north, east, eve, sent_at
):
    time_machine.move_to(datetime(*eve, 23, 30, tzinfo=UTC), tick=False)
    prefer(north, time_zone="Europe/Berlin")
    choose(north, mail_mode="digest", digest_hour=2, digest_minute=30)
    for _ in range(7):
        open_table("jocasta", east, north)
        wait(minutes=30)
    sent = Notice.objects.filter(user=north, mail="sent").values_list("mailed_at", flat=True)
    assert len(letters(north)) == 1
    assert {f"{at.astimezone(BERLIN):%H:%M %Z}" for at in sent} == {sent_at}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(INSTANTS, st.times(), ZONES)
def test_digests_are_a_day_apart(after, at, zone):
    at, zone = time(at.hour, at.minute), ZoneInfo(zone)
    first = timing.next_digest(after, at, zone)
    assert timedelta(0) < first - after <= timedelta(hours=25)
    assert timedelta(hours=23) <= timing.next_digest(first, at, zone) - first <= timedelta(hours=25)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(INSTANTS, st.integers(0, 23), st.integers(1, 22), ZONES)
def test_quiet_hours_end_at_their_hour(now, start, length, zone):
    zone, quiet = ZoneInfo(zone), [(start + hour) % 24 for hour in range(length)]
    end = quiet_hours.end_of_quiet(now, start, (start + length) % 24, zone)
    assert (end is not None) == (now.astimezone(zone).hour in quiet)
    if end:
        hours = [instant.astimezone(zone).hour for instant in (end - timedelta(seconds=1), end)]
        assert [hour in quiet for hour in hours] == [True, False]
        assert timedelta(0) < end - now <= timedelta(hours=length + 1)


def test_quiet_hours_keep_mail_until_they_end(wait, north, east):
    prefer(north, quiet_from=22, quiet_until=7, time_zone="America/New_York")
    start_table("john-o-groats", north, east)
    wait(hours=2, minutes=59)
    assert not letters(north)
    wait(minutes=1)
    assert tags(north) == ["Your turn"]


@pytest.mark.parametrize("wishes", [{"quiet_from": 1, "quiet_until": 0}, {"mail_mode": "digest"}])
def test_nothing_swallows_a_last_warning(wait, north, east, wishes):
    prefer(north, digest_hour=12, **wishes)
    table = start_table("john-o-groats", north, east, clock=Clock(per_move=3600))
    wait(minutes=46)
    assert not letters(north)
    near_the_deadline(wait, table, north)
    wait(minutes=6)
    assert tags(north) == ["Last warning"]
    assert not Notice.objects.filter(user=north, mail="pending").exists()


@pytest.mark.parametrize(
    ("mode", "sent", "fate"), [("warnings", ["Last warning"], "sent"), ("none", [], "unwanted")]
)
def test_a_player_may_ask_for_only_warnings_or_nothing(wait, north, east, mode, sent, fate):
    prefer(north, mail_mode=mode)
    table = start_table("john-o-groats", north, east)
    wait(minutes=5)
    near_the_deadline(wait, table, north)
    assert tags(north) == sent
    assert Notice.objects.get(kind="last_warning").mail == fate


def test_leaving_the_digest_releases_what_it_held(wait, north, east):
    choose(north, mail_mode="digest")
    start_table("john-o-groats", north, east)
    wait(minutes=5)
    choose(north, mail_mode="at_once")
    wait(seconds=0)
    assert tags(north) == ["Your turn"]


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"mail_mode": "often"}, "mail_mode"),
        ({"digest_hour": 24}, "digest_hour"),
        ({"digest_minute": True}, "digest_minute"),
        ({"quiet_from": 3}, "quiet_until"),
        ({"quiet_from": "3", "quiet_until": 4}, "quiet_from"),
        ({"quiet_from": 3, "quiet_until": 3}, "quiet_until"),
    ],
)
def test_wrong_preferences_name_their_field_and_change_nothing(north, wrong, field):
    before = preferences_of(north)
    with pytest.raises(Invalid) as refusal:
        choose(north, **wrong)
    assert (refusal.value.field, preferences_of(north)) == (field, before)


def test_the_settings_page_saves_or_says_what_is_wrong(client, north):
    client.force_login(north)
    form = {"mail_mode": "digest", "digest_at": "02:30", "quiet_from": "0", "quiet_until": "7"}
    assert "both a start and an end" in client.post(PAGE, form | {"quiet_until": ""}).text
    assert "Enter a valid time" in client.post(PAGE, form | {"digest_at": "\x00"}).text
    assert 'value="02:30"' in client.post(PAGE, form, follow=True).text
    north.refresh_from_db()
    assert (north.mail_mode, north.quiet_from, north.quiet_until) == ("digest", 0, 7)


def test_one_click_unsubscribes_and_a_link_scanner_does_not(wait, north, east):
    def mode():
        north.refresh_from_db()
        return north.mail_mode

    open_table("jocasta", east, north)
    wait(seconds=0)
    headers, provider = letters(north)[0].extra_headers, Client(enforce_csrf_checks=True)
    url = headers["List-Unsubscribe"].strip("<>")
    assert (provider.get(url, {"List-Unsubscribe": "One-Click"}).status_code, mode()) == (200, "at_once")
    assert (provider.post(url).status_code, mode()) == (400, "at_once")
    assert (provider.post(url, {"mail_mode": "warnings"}).status_code, mode()) == (200, "warnings")
    answer = provider.post(url, headers["List-Unsubscribe-Post"], "application/x-www-form-urlencoded")
    assert (answer.status_code, mode()) == (200, "none")


def test_an_unsubscribe_link_works_only_for_its_person_and_address(client, north, east):
    genuine = unsubscribe_url(north, north.email)
    for url in (
        genuine.replace(f"/{north.pk}-", f"/{east.pk}-"),
        unsubscribe_url(north, "old@example.org"),
        f"/unsubscribe/{'9' * 30}-%00/",
    ):
        assert client.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 404
