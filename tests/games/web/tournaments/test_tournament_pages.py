"""A tournament from its pages and from the API."""

import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models.tournaments import Tournament
from games.services.competitions import clubs, disputes, members
from games.services.competitions.tournaments import rulings
from games.store.tournament_csv import as_text
from games.store.tournament_overview import Overview
from tests.cast import make_user
from tests.games.api.client import Api, problem
from tests.games.services.tournaments.season import made, now, people, play_out, running, started
from tests.games.web.forms.sending import forms_in


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_form_as_it_comes_makes_a_season_of_matches(north):
    client = browser(north)
    (form,) = (
        f for f in forms_in(client.get("/tournaments/new/").text, "/tournaments/new/") if "new" in f.url
    )
    answer = client.post(form.url, dict(form.fields))
    season = Tournament.objects.get()
    assert answer["Location"] == season.get_absolute_url()
    assert (season.slug, season.format, season.partners) == ("four-kingdoms-match", "round-robin", "fixed")
    assert (season.table_clock.vacation, season.at_once) == (True, 3)
    assert "Vacations allowed" in Client().get(season.get_absolute_url()).text


def test_a_mistyped_partner_is_named_beside_the_field(north, east):
    season = made(north, game="four-kingdoms")
    answer = browser(east).post(f"/tournaments/{season.pk}/enter/", {"partner": "nort"})
    assert (answer.status_code, season.players.count()) == (400, 0)
    assert "Nobody here is called" in answer.text


def test_a_button_from_before_the_start_resigns_nothing(north, east, stranger):
    season = started(stranger, [north, east])
    answer = browser(north).post(f"/tournaments/{season.pk}/leave/", {"status": "open"})
    assert (answer.status_code, len(running(season))) == (409, 1)


def test_a_private_clubs_tournament_is_hidden_even_on_its_winners_profile(wait, north, east, stranger):
    club = clubs.create(north, "Thursdays")
    members.join(club.pk, east, club.invite)
    season, outsider = started(north, [north, east], club=club.pk, name="Secret <b>"), browser(stranger)
    play_out(season)
    for page in ("", "games/", "crosstable/", "log/", "standings.csv", "organise/"):
        assert outsider.get(f"/tournaments/{season.pk}/{page}").status_code == 404
    assert "Secret" not in outsider.get("/tournaments/").text + outsider.get("/people/east/").text
    assert "A private club's tournament" in outsider.get("/people/east/").text
    assert "Secret &lt;b&gt;" in browser(north).get("/people/east/").text


def test_the_page_says_who_is_slow_and_when_it_should_end(wait, north, east, south, stranger):
    season = started(stranger, [north, east, south], at_once=1)
    overview, (table,) = Overview(now(season).tournament), running(season)
    assert overview.hold_ups() == []
    assert overview.likely_end() - season.started_at > timedelta(days=20)
    wait(days=1)
    assert [late.name for late in overview.hold_ups()] == [table.all_seats[0].name]
    disputes.pause(table.pk, stranger, "A funeral", 2)
    assert [(line.kind, line.reason) for line in overview.log()] == [("pause", "A funeral"), ("started", "")]


def test_a_bye_does_not_look_like_a_game(north, east, south, stranger):
    season = started(stranger, [north, east, south], format="swiss")
    (resting,) = (user for user in (north, east, south) if not running(season, user))
    page = browser(resting).get(season.get_absolute_url()).text
    assert "A bye: no game to play" in page
    assert "A bye counts as an opponent with your own points" in page


def test_pages_make_as_many_queries_for_a_large_field_as_for_a_small(wait, north):
    counts, client = [], browser(north)
    for size in (3, 11):
        season = started(north, [north, *people(size, f"of{size}")], format="swiss")
        rulings.withdraw(season.pk, north, f"of{size}aa", "Gone")
        client.get("/tournaments/")
        with CaptureQueriesContext(connection) as queries:
            for page in ("", "games/", "crosstable/", "standings.csv"):
                assert client.get(f"/tournaments/{season.pk}/{page}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("name", ["-a1", "007", "1e5", "TRUE", "mar-1", "Sept2", "=1+1", "@x"])
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_the_csv_has_the_standings(wait, north, client):
    season = started(north, [north, make_user("007")])
    play_out(season)
    assert list(csv.reader(client.get(f"/tournaments/{season.pk}/standings.csv").text.splitlines())) == [
        ["Place", "Players", "Points", "Games", "Head to head", "Beaten", "Withdrawn"],
        ["1", "'007", "2", "1", "0", "0", "no"],
        ["2", "north", "0", "1", "0", "0", "no"],
    ]


def test_a_program_runs_a_tournament_of_pairs(wait, north, east, south, west, stranger):
    organiser, terms = Api(stranger), {"name": "Pairs", "game": "four-kingdoms-match", "format": "swiss"}
    path = f"tournaments/{organiser.send('POST', 'tournaments/', terms).json()['id']}/"
    for user, partner in ((north, "south"), (south, "north"), (east, "west")):
        Api(user).send("POST", f"{path}enter/", {"partner": partner})
    assert problem(organiser.send("POST", f"{path}start/", None)) == (409, "wrong_status")
    assert Api(west).send("GET", path, None).json()["asked_by"] == ["east"]
    Api(west).send("POST", f"{path}enter/", {"partner": "east"})
    assert organiser.send("POST", f"{path}start/", None).json()["status"] == "playing"
    (fixture,) = organiser.send("GET", f"{path}fixtures/", None).json()["results"]
    assert organiser.send("GET", f"tables/{fixture['table']}/", None).json()["my_seat"] is None
    organiser.send("POST", f"{path}fixtures/1/award/", {"to": "away", "reason": "Conceded"})
    wait(seconds=5)
    ended = organiser.send("GET", path, None).json()
    assert ended["status"] == "finished"
    assert [(row["place"], row["players"], row["points"]) for row in ended["standings"]] == [
        (1, fixture["away"], 2),
        (2, fixture["home"], 0),
    ]


def test_the_same_key_makes_one_tournament_and_an_organisers_deletion_cancels_it(wait, north, east):
    season = made(north, [east], key="once")
    assert made(north, key="once") == season
    north.delete()
    wait(seconds=5)
    assert now(season).tournament.status == "cancelled"
