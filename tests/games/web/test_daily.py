"""The daily deals by page and by API."""

import re
from datetime import timedelta

import pytest
from django.template import Context, Template

from accounts.models import User
from games.models import Table
from games.models.shared_deals import SharedDeal
from games.services.opening import daily
from games.services.playing import play
from tests.games.api.client import Api, problem
from tests.games.daily_play import MONDAY, SUNDAY, last_legal, play_rounds, with_results
from tests.games.daily_play import quick_bots as quick_bots

DAY = "/daily/2030-01-07/"


def finished(user, margins):
    return play.resign(with_results(user, MONDAY, margins).id, user)


def test_the_home_page_leads_to_todays_table_and_back_to_it(wait, client, north):
    client.force_login(north)
    assert 'action="/daily/play/"' in client.get("/").text
    url = client.post("/daily/play/").url
    assert url == Table.objects.get(creator=north).get_absolute_url() == client.post(f"{DAY}play/").url
    assert f'href="{url}"' in client.get("/").text


def test_looking_makes_nothing(db, wait, client):
    for url in ("/", "/daily/", "/daily/2030-01-06/", "/daily/months/", "/daily/months/2029-12/"):
        assert client.get(url).status_code == 200
    assert not SharedDeal.objects.exists()


def test_a_visitor_plays_only_a_closed_day_as_a_guest(db, wait, client):
    assert "login" in client.post("/daily/play/").url
    assert client.post("/daily/2030-01-09/play/").status_code == 404
    assert not User.objects.exists()
    assert client.post("/daily/2030-01-06/play/").url.startswith("/tables/")
    assert "for members" in client.post("/daily/play/", follow=True).text
    assert list(Table.objects.exclude(creator=None).values_list("day", flat=True)) == [SUNDAY]


@pytest.mark.parametrize("day", ["2030-01-08", "2030-02-30", "20300107", "2030-W02-1", "9999-12-31", "%00"])
def test_a_wrong_day_is_refused(wait, client, north, day):
    assert client.get(f"/daily/{day}/").status_code == 404
    assert problem(Api(north).get(f"daily/{day}/")) == (404, "not_found")
    assert problem(Api(north).post(f"daily/{day}/")) == (404, "not_found")


def test_the_api_opens_one_table(wait, north):
    first, second = Api(north).post("daily/"), Api(north).post("daily/")
    assert (first.status_code, second.status_code, first.json()["id"]) == (201, 200, second.json()["id"])
    assert (first.json()["my_seat"], first.json()["seed"]) == (0, None)


def test_finishing_shows_my_standing_the_field_and_a_text_to_share(wait, client, north, east, south):
    finished(east, [2] * 8)
    finished(south, [-1] * 8)
    table = finished(north, [2, 1, -1, -2] * 2)
    share = "Kingpost daily deals, 7 January 2030\n▆▅▃▁▆▅▃▁ 37.5%, 2nd of 3\nhttp"
    answer = Api(north).get("daily/2030-01-07/").json()
    assert [(one["place"], one["name"], one["table"]) for one in answer["standings"]] == [
        (1, "east", None),
        (2, "north", None),
        (3, "south", None),
    ]
    assert answer["mine"]["rounds"][0] == {"gold": 2, "percent": 75}
    assert answer["share"].startswith(share)
    client.force_login(north)
    page = client.get(DAY)
    assert share in page.text
    assert page.context["rounds"][0].cells == [(0, False), (1, False), (0, False), (2, True)]
    at_table = client.get(table.get_absolute_url()).text
    assert "You scored 37.5%, which is 2nd of 3 so far." in at_table
    assert 'id="rematch"' not in at_table


def test_others_results_change_nothing_that_an_unfinished_player_sees(wait, client, north, east):
    daily.table_for(north, MONDAY)
    client.force_login(north)
    club = Template("{% load daily %}{% daily_standings among=among %}")

    def shown(margins):
        with_results(east, MONDAY, margins)
        pages = [client.get(url) for url in ("/", DAY, "/daily/months/", "/people/east/")]
        answers = [Api(north).get(path).json() for path in ("daily/2030-01-07/", "daily/months/2030-01/")]
        in_club = club.render(Context({"request": pages[0].wsgi_request, "among": [north.pk, east.pk]}))
        return [re.sub(r'value="\w{64}"', "", page.text) for page in pages], answers, in_club

    assert shown([2] * 8) == shown([-2] * 3)


def test_anyones_play_opens_beside_mine_at_midnight(wait, time_machine, client, north, east):
    mine = play.resign(play_rounds(north, MONDAY, [1]).id, north)
    theirs = play_rounds(east, MONDAY, [1], last_legal)
    client.force_login(north)
    url = f"{DAY}compare/{theirs.id}/"
    assert [client.get(each).status_code for each in (url, theirs.get_absolute_url())] == [404, 404]
    assert client.get(f"{DAY}compare/{mine.id}/").status_code == 409

    time_machine.shift(timedelta(hours=15))
    assert url in client.get(DAY).text
    steps = [client.get(f"{url}?round=1&step={step}").context["shown"] for step in range(7)]
    assert [column.name for column in steps[0].columns] == ["You", "east"]
    assert steps[0].columns[0].hands[1:] == steps[0].columns[1].hands[1:]
    assert steps[0].parted_at is not None
    for column, table in enumerate((mine, theirs)):
        shown = [played.card.name for step in steps[2:] for played in step.columns[column].plays]
        log = table.entries.filter(move__startswith="round 1 play").order_by("number")
        assert shown == [entry.move.split()[-1].replace("-", " ").title() for entry in log]
    assert "Not played this far" in client.get(f"{url}?round=2&step=6").text
    for wrong in (f"{url}?round=9", f"{url}?step=7", f"/daily/2030-01-06/compare/{theirs.id}/"):
        assert client.get(wrong).status_code == 404


def test_the_archive_has_my_days_and_the_months_table(wait, time_machine, client, north, east):
    finished(north, [2] * 8)
    finished(east, [1] * 8)
    time_machine.shift(timedelta(days=10))
    client.force_login(north)
    page = client.get("/daily/months/")
    assert [(line.day.day, line.percent) for line in page.context["days"]][-2:] == [(10, None), (7, 100)]
    assert [one["username"] for one in Api(east).get("daily/months/2030-01/").json()["results"]] == [
        "north",
        "east",
    ]
    assert client.get("/daily/months/2030-02/").status_code == 404
