"""A table that has not started: its page, its poll and what people do there."""

import html
import re

import pytest

from games.services.opening import lobby
from games.store import lookup
from tests.cast import open_table, seen_by


@pytest.fixture
def table(north, east):
    return open_table("four-kingdoms", north, east, None, "easy")


def at(table, action=""):
    return f"/tables/{table.id}/{action}"


def names(table):
    return lookup.table(table.id).names


def attribute(response, pattern):
    return html.unescape(re.search(pattern + '="([^"]*)"', response.text)[1])


def test_creator_sees_seats_teams_terms_and_the_link(client, table, north):
    client.force_login(north)
    page = client.get(at(table)).text
    for words in (
        "Team B · Invited",
        "Wren",
        "easy bot",
        "3 days a move",
        f"{table.url}?invite={table.invite}",
    ):
        assert words in page


def test_link_is_kept_from_onlookers_and_the_invited(client, north, east):
    table = open_table("suit-game", north, east, None, visibility="public")
    assert table.invite not in client.get(at(table)).text
    client.force_login(east)
    assert table.invite not in client.get(at(table)).text


def test_invitation_link_survives_signing_up(client, table):
    sign_up = attribute(client.get(at(table, f"?invite={table.invite}")), 'id="sign-up" href')
    details = {"username": "south", "email": "south@example.org", "password1": "a long way round"}
    back = client.post(sign_up, details, follow=True)
    client.post(at(table, "join/"), {"invite": attribute(back, 'name="invite" value')})
    assert names(table)[2] == "south"


def test_invitation_link_survives_logging_in(client, table, south):
    south.set_password("a long way round")
    south.save()
    link = at(table, f"?invite={table.invite}")
    log_in = attribute(client.get(link), 'id="log-in" href')
    assert client.post(log_in, {"login": "south", "password": "a long way round"}).url == link


def test_joining_when_logged_out_leads_to_login_and_back(client, table):
    response = client.post(at(table, "join/"), {"invite": table.invite})
    assert response.url == f"/accounts/login/?next={at(table)}%3Finvite%3D{table.invite}"


def test_last_acceptance_starts_the_game_and_the_poll_moves_on(client, north, east):
    table = open_table("jocasta", north, east)
    client.force_login(east)
    poll = attribute(client.get(at(table)), "hx-get")
    assert client.post(at(table, "join/")).url == at(table)
    assert lookup.table(table.id).status == "playing"
    assert client.get(poll).headers["HX-Redirect"] == at(table)


def test_poll_is_empty_until_a_seat_changes(client, table, stranger):
    poll = attribute(client.get(at(table, f"?invite={table.invite}")), "hx-get")
    assert client.get(poll).status_code == 204
    lobby.join(table.id, stranger, table.invite)
    assert "stranger" in client.get(poll).text


def test_declining_opens_the_seat_and_a_second_click_is_harmless(client, table, east):
    client.force_login(east)
    assert "You declined" in client.post(at(table, "leave/"), follow=True).text
    assert client.post(at(table, "leave/")).url == "/"
    assert names(table)[1] == "Open seat"


def test_only_the_creator_cancels(client, table, north, east):
    client.force_login(east)
    assert "Only the person who opened" in client.post(at(table, "cancel/"), follow=True).text
    client.force_login(north)
    page = client.post(at(table, "cancel/"), follow=True).text
    assert "was cancelled" in page
    assert "hx-get" not in page


@pytest.mark.parametrize(
    ("holder", "name"), [("bot-random", "Random bot 2"), ("open", "Open seat"), ("friend", "south")]
)
def test_creator_changes_an_untaken_seat(client, table, north, south, holder, name):
    client.force_login(north)
    client.post(at(table, "seats/1/"), {"seat1-holder": holder, "seat1-name": "south"})
    assert names(table)[1] == name


@pytest.mark.parametrize("typed", ["nobody", "no\0body"])
def test_unknown_friend_is_refused_beside_what_was_typed(client, table, north, typed):
    client.force_login(north)
    response = client.post(at(table, "seats/1/"), {"seat1-holder": "friend", "seat1-name": typed})
    assert response.status_code == 400
    assert f'value="{typed}"' in response.text
    assert "Nobody here is called" in response.text.split('id="id_seat1-name_error"')[1]
    assert names(table)[1] == "east"


def test_seat_that_does_not_exist_is_refused(client, table, north):
    client.force_login(north)
    number = "9" * 30
    response = client.post(at(table, f"seats/{number}/"), {f"seat{number}-holder": "open"}, follow=True)
    assert "no such seat" in response.text


@pytest.mark.parametrize("action", ["join/", "leave/", "cancel/", "seats/2/", "entropy/", "release/"])
def test_private_table_answers_a_stranger_as_a_missing_one_does(client, table, stranger, action):
    client.force_login(stranger)
    before = names(table)
    assert client.get(at(table, action)).status_code == 405
    for url in (at(table, action), f"/tables/missing/{action}", f"/tables/%00/{action}"):
        assert client.post(url, {"invite": "wrong", "seat2-holder": "bot-easy"}).url == "/"
    assert names(table) == before
    assert client.get(at(table, "seats/")).headers["HX-Redirect"] == "/"


def test_held_table_takes_everyones_entropy_and_starts_on_release(client, north, east, south):
    table = open_table("suit-game", north, east, south, hold=True)
    client.force_login(east)
    page = client.get(at(table)).text
    assert seen_by(table, east).seed_hash in page
    assert table.seed not in page
    client.post(at(table, "join/"), {"entropy": "east wind"})
    assert "Only the person who opened" in client.post(at(table, "release/"), follow=True).text
    lobby.join(table.id, south)
    client.force_login(south)
    assert "one line" in client.post(at(table, "entropy/"), {"entropy": "\0"}, follow=True).text
    page = client.post(at(table, "entropy/"), {"entropy": "south wind"}, follow=True).text
    assert 'value="south wind"' in page
    assert "east wind" not in page
    client.force_login(north)
    assert "Ready for you to start" in client.get("/").text
    client.post(at(table, "release/"), {"entropy": "north wind"})
    assert lookup.table(table.id).entropy == ["north wind", "east wind", "south wind"]


def test_page_says_when_the_table_expires_and_then_why_it_did(wait, client, table, north):
    client.force_login(north)
    assert "Mon 21 Jan, 09:00" in client.get(at(table)).text
    wait(days=14)
    page = client.get(at(table)).text
    assert "This table expired" in page
    assert "did not start within 14 days" in page
