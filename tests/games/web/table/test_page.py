"""The page of a table: who may see it, what it shows, and how it keeps up."""

import gzip
import json
import re
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Seat
from games.services.opening import rematches
from games.services.playing import play, talk
from games.web import boards
from games.web.table import display, pages
from rules_engine import registry, rounds
from tests.cast import move, open_table, play_on, seen_by, start_table

SCRIPT = {"HX-Request": "true"}
BELOW = ["", "changes/", "history/", "position/", "record/", "resign/", "chat/"]


@pytest.fixture
def table(client, north, east):
    """North is logged in, and both seats must choose a card."""
    client.force_login(north)
    return start_table("suit-game", north, east)


def poll(client, seen):
    query = {"step": seen.step_count, "version": seen.version} | ({"seated": ""} if seen.seat else {})
    return client.get(f"/tables/{seen.table.id}/changes/", query, headers=SCRIPT)


def offered(response):
    return set(re.findall(r'name="move" value="([^"]*)"', response.text))


def first_load(page):
    """In bytes: the page as it is, and each file that it or its stylesheets name, compressed."""
    names, sizes = re.findall(r'"/static/([^"#]+)', page.text), {}
    assert "kingpost/table/live.js" in names
    for name in names:
        if name not in sizes:
            content = Path(finders.find(name)).read_bytes()
            sizes[name] = len(gzip.compress(content))
            names += [
                urljoin(name, found)
                for found in re.findall(r'@import [^"]*"(.+?)"', content.decode("latin-1"))
            ]
    return len(page.content) + sum(sizes.values())


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_every_game_has_a_light_private_page_within_ten_queries(
    client, north, east, game, django_assert_max_num_queries
):
    table = start_table(game.slug, north, east, *["easy"] * (game.seat_counts[-1] - 2))
    table = play_on(table, until=lambda table: table.log_length > 12 and table.all_seats[0].awaited)
    talk.say(table.id, east, "Good luck")
    client.force_login(north)
    with django_assert_max_num_queries(10):
        page = client.get(table.get_absolute_url())
    assert first_load(page) < 150_000
    assert "Your turn" in page.text
    shown = page.context["strip"].number if game.match else None
    moves = rounds.moves_in(shown, (choice.move for choice in seen_by(table, north).choices))
    assert {rounds.joined(shown, move) for move in offered(page)} == set(moves) != set()
    assert set(page["Cache-Control"].split(", ")) == {"private", "no-store"}
    assert not re.search(r"<style|\sstyle=|<script(?![^>]* src=)", page.text)


def test_a_game_without_a_board_gets_a_control_for_each_move(client, table, north, monkeypatch):
    bare = boards.assets_for("a-sixth-game")
    monkeypatch.setattr(boards, "assets_for", lambda slug: bare)
    page, seen = client.get(table.get_absolute_url()), seen_by(table, north)
    assert "plain-board" in page.text
    assert offered(page) == {choice.move for choice in seen.choices}


@pytest.mark.parametrize("below", BELOW)
def test_a_private_table_looks_like_no_table(client, table, stranger, below):
    paths = [f"/tables/{table_id}/{below}" for table_id in (table.id, "nosuchtable", "%00")]
    client.force_login(stranger)
    assert [client.get(path).status_code for path in paths] == [404] * 3
    client.logout()
    for path in paths[:2]:
        assert client.get(path).url == f"/accounts/login/?next={path}"


def test_an_invitation_survives_login_and_opens_the_waiting_page(client, north):
    table = open_table("suit-game", north, None)
    url = table.get_absolute_url()
    assert client.get(url, {"invite": table.invite}).status_code == 200
    assert client.get(url, {"invite": "wrong"}).url.endswith(f"{url}%3Finvite%3Dwrong")


def test_a_spectator_needs_no_login_and_is_offered_nothing(client, north, east):
    table = start_table("suit-game", north, east, visibility="public")
    page = client.get(table.get_absolute_url())
    assert "Waiting for north and east" in page.text
    assert not offered(page)
    assert "Resign" not in page.text
    assert poll(client, seen_by(table, None)).status_code == 204


def test_my_deadline_is_in_my_zone(client, table, north):
    north.time_zone = "Asia/Tokyo"
    north.save()
    Seat.objects.filter(user=north).update(deadline=datetime(2031, 3, 4, 20, 30, tzinfo=UTC))
    assert "until Wed 5 Mar, 05:30 JST" in client.get(table.get_absolute_url()).text


def test_a_poll_is_empty_until_something_happens_and_then_announces_it(client, table, north, east):
    before = seen_by(table, north)
    assert poll(client, before).status_code == 204
    move(table, east)
    answer = poll(client, before)
    assert "<html" not in answer.text
    news = re.search(r'id="news" .*? hidden>(.*?)</p>', answer.text)[1]
    assert news == f"{seen_by(table, north).latest(1)[0].text} Your turn."


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_poll_after_the_login_has_expired_sends_the_window_to_log_in(client, north, east, visibility):
    table = start_table("suit-game", north, east, visibility=visibility)
    answer = poll(client, seen_by(table, north))
    assert answer["HX-Redirect"] == f"/accounts/login/?next={table.get_absolute_url()}"
    assert display.BOARD_HEADER not in answer


def test_no_get_writes(client, table):
    with CaptureQueriesContext(connection) as queries:
        for below in [
            *BELOW,
            "move/",
            "take-back/",
            "queue/",
            "only-move/",
            "courtesy/",
            "rematch/",
            "note/",
        ]:
            assert client.get(f"/tables/{table.id}/{below}").status_code < 500
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_news_begins_with_my_last_move(client, table, north, east):
    move(table, north)
    move(table, east)
    page = client.get(table.get_absolute_url())
    assert "Since your last move" in page.text
    assert [step.seat for step in page.context["recent"].news] == [0, 1]
    assert [step.number for step in page.context["recent"].earlier] == [1]


def test_the_history_is_paged_with_nothing_missed(client, table, north, monkeypatch):
    monkeypatch.setattr(pages, "STEPS_A_PAGE", 2)
    play_on(table, until=lambda table: table.log_length >= 5)

    def numbers(page):
        answer = client.get(f"/tables/{table.id}/history/", {"page": page})
        return [step.number for step in answer.context["steps"]]

    assert [numbers(page) for page in (1, 2, 3)] == [[1, 2], [3, 4], [5]]
    assert (numbers("\0"), numbers("9" * 40)) == ([1, 2], [5])


def test_the_end_shows_who_won_and_why_and_gives_out_the_record(client, table, north, east):
    record = f"/tables/{table.id}/record/"
    assert client.get(record).status_code == 409
    table = play.resign(table.id, east)
    page = client.get(table.get_absolute_url())
    assert "You won" in page.text
    assert "<p>east resigned.</p>" in page.text
    download = client.get(record)
    assert download["Content-Disposition"].startswith("attachment")
    assert json.loads(download.content) == seen_by(table, north).record()


def test_a_finished_page_replays_nothing_and_shows_the_seed(
    client, table, east, monkeypatch, django_assert_max_num_queries
):
    assert table.seed not in client.get(table.get_absolute_url()).text
    play.resign(table.id, east)
    talk.say(table.id, east, "Again?")
    rematches.rematch(table.id, east)
    monkeypatch.delattr("games.store.positions.after_each_entry")
    # Two of these check that the rematch can be accepted: one for blocks, one for the limit on tables.
    # Another finds who organises the table.
    with django_assert_max_num_queries(12):
        assert table.seed in client.get(table.get_absolute_url()).text


def test_next_shows_only_while_another_table_awaits_me(client, table, north, east):
    def shows_next():
        return "hidden" not in re.search(r'<a id="next"[^>]*>', client.get(table.get_absolute_url()).text)[0]

    assert not shows_next()
    other = start_table("suit-game", north, east)
    assert shows_next()
    move(table, north)
    assert shows_next()
    move(other, north)
    assert not shows_next()


def test_names_lead_to_profiles(client, table):
    assert 'href="/people/east/"' in client.get(table.get_absolute_url()).text
