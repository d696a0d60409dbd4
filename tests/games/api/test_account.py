from datetime import timedelta

import pytest
from django.utils.dateparse import parse_datetime

from tests.cast import start_table
from tests.games.api.client import Api, problem


def test_preferences_change_only_where_they_are_given(north):
    api = Api(north)
    before = api.send("PATCH", "me/", {"mail_mode": "digest", "digest_minute": 30}).json()
    change = {"time_zone": "Asia/Tokyo", "confirm_moves": False, "play_only_move": True, "digest_hour": 6}
    assert api.send("PATCH", "me/", change).json() == api.get("me/").json() == before | change
    assert (before["mail_mode"], before["digest_minute"]) == ("digest", 30)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"mail_mode": "daily"}, "mail_mode"),
        ({"digest_hour": 24}, "digest_hour"),
        ({"quiet_from": 22}, "quiet_until"),
        ({"username": "south"}, "username"),
        ({"is_staff": True}, "is_staff"),
    ],
)
def test_one_bad_preference_changes_none(north, change, field):
    api = Api(north)
    before = api.get("me/").json()
    answer = api.send("PATCH", "me/", {"confirm_moves": False} | change)
    assert (problem(answer), answer.json()["field"]) == ((400, "invalid"), field)
    assert api.get("me/").json() == before


def test_a_token_for_playing_cannot_change_the_account(north):
    api = Api(north, ["read", "play"])
    assert api.get("me/").json()["scopes"] == ["read", "play"]
    assert problem(api.send("PATCH", "me/", {"mail_mode": "none"})) == (403, "forbidden")
    assert problem(api.put("me/vacation/", {"days": 1})) == (403, "forbidden")


def test_a_vacation_moves_my_deadline_and_coming_back_restores_it(wait, north, east):
    table, api = start_table("john-o-groats", north, east), Api(north)
    before = api.table(table)["deadline"]
    assert api.put("me/vacation/", {"days": 2}).json() == api.get("me/vacation/").json()
    assert parse_datetime(api.table(table)["deadline"]) - parse_datetime(before) == timedelta(days=2)
    assert api.put("me/vacation/", {"days": 0}).json()["seconds_spent"] == 0
    assert api.table(table)["deadline"] == before


def test_a_vacation_does_not_change_with_time_alone(wait, north):
    api = Api(north)
    booked = api.put("me/vacation/", {"days": 2}).json()
    wait(days=400)
    assert api.get("me/vacation/").json() == booked


@pytest.mark.parametrize("days", [-1, 366, 10**30, "soon", None])
def test_an_impossible_vacation_is_refused(north, days):
    assert Api(north).put("me/vacation/", {"days": days}).json()["field"] == "days"
