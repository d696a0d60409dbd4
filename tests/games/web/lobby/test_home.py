"""The front page, my tables and the lobby."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.domain.clock import Clock
from games.models import Seat, Table
from games.models.tables import new_code
from games.services.opening import lobby
from games.services.people import blocks
from games.services.playing import play, talk
from games.web.common import table_lists
from games.web.common.terms import span
from games.web.lobby import glance
from rules_engine import registry
from tests.cast import move, open_table, play_on, start_table

GAME = "john-o-groats"


def ids(listed):
    return [row.table.id for row in listed]


def resigned(loser, winner):
    table = start_table(GAME, loser, winner)
    play.resign(table.id, loser)
    return table


def test_front_page_shows_every_game_with_its_own_art(client, db):
    page = client.get("/").text
    assert all(f"art/{game.slug}.svg" in page for game in registry.games())


def test_my_tables_are_grouped_and_the_most_urgent_is_first(client, north, east):
    clocks = (Clock(86400), None, Clock(3600))
    slow, untimed, quick = (start_table(GAME, north, east, clock=clock) for clock in clocks)
    others = {
        "invitations": open_table(GAME, east, north),
        "filling": open_table(GAME, north, None),
        "running": start_table(GAME, east, north),
        "finished": resigned(east, north),
    }
    cancelled = lobby.cancel(open_table(GAME, north, None).id, north)
    client.force_login(north)
    response = client.get("/")
    assert ids(response.context["my_turn"]) == [quick.id, slow.id, untimed.id]
    for group, table in others.items():
        assert ids(response.context[group]) == [table.id]
    assert "<title>(4) My tables" in response.text
    assert cancelled.id not in response.text


def test_deadline_is_given_in_my_zone(client, north, east):
    north.time_zone = "Asia/Tokyo"
    north.save()
    with time_machine.travel(datetime(2030, 1, 1, 12, tzinfo=UTC), tick=False) as clock:
        start_table(GAME, north, east)
        clock.shift(timedelta(hours=5))
        client.force_login(north)
        page = client.get("/").text
    assert "2 days 19 hours left" in page
    assert "Cards: you 0, rival 0" in page
    assert "by Fri 4 Jan, 21:00 JST" in page


@pytest.mark.parametrize("url", ["/", "/my-tables/", "/lobby/", "/finished/", "/people/east/", "/next/"])
def test_two_hundred_tables_take_no_more_queries_than_one_and_no_replay(client, north, east, url):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code < 400
        return len(made)

    start_table(GAME, north, east, visibility="public")
    open_table(GAME, east, None, visibility="public")
    resigned(north, east)
    client.force_login(north)
    few = queries()
    # These copies have no log and no snapshot, so they cannot be replayed.
    for columns in Table.objects.values():
        copies = Table.objects.bulk_create(
            Table(**columns | {"id": new_code(), "snapshot": ""}) for _ in range(66)
        )
        seats = list(Seat.objects.filter(table=columns["id"]).values())
        Seat.objects.bulk_create(Seat(**s | {"id": None, "table_id": c.id}) for c in copies for s in seats)
    assert queries() == few <= 11


def test_next_goes_to_my_most_urgent_other_table_or_else_home(client, north, east):
    client.force_login(north)
    start_table(GAME, east, north)
    assert client.get("/next/").url == "/"
    untimed = start_table(GAME, north, east, clock=None)
    assert client.get("/next/", {"after": untimed.id}).url == "/"
    quick = start_table(GAME, north, east, clock=Clock(3600))
    assert client.get("/next/", {"after": "\0"}).url == quick.get_absolute_url()
    assert client.get("/next/", {"after": quick.id}).url == untimed.get_absolute_url()


def test_every_page_counts_the_tables_that_await_me(client, north, east):
    table = start_table(GAME, north, east)
    start_table(GAME, east, north)
    client.force_login(north)
    for url in ("/rules/", "/accounts/settings/", table.get_absolute_url(), "/no-such-page/"):
        page = client.get(url).text
        assert "<title>(1) " in page
        assert '<body data-awaiting="1"' in page
    assert client.get("/awaiting/").json() == {"awaiting": 1}


def test_poll_is_empty_and_cheap_until_something_changes(
    wait, client, north, east, django_assert_num_queries
):
    table = start_table(GAME, east, north)
    client.force_login(north)
    changes = (lambda: move(table, east), lambda: wait(minutes=1), lambda: open_table(GAME, east, north))
    for change in (*changes, lambda: play.resign(table.id, east)):
        shown = {"shown": client.get("/").context["shown"]}
        with django_assert_num_queries(4):
            assert client.get("/my-tables/", shown).status_code == 204
        change()
        assert table.id in client.get("/my-tables/", shown).text
    client.logout()
    assert client.get("/my-tables/").headers["HX-Redirect"] == "/"


def test_finished_tables_are_paged_newest_first(client, north, east, monkeypatch):
    monkeypatch.setattr(table_lists, "PAGE_SIZE", 1)
    resigned(north, east)
    resigned(east, north)
    client.force_login(north)
    for number, result in (("1", "Won"), ("2", "Resigned"), ("\0", "Won"), ("9" * 30, "Resigned")):
        assert [row.result for row in client.get("/finished/", {"page": number}).context["page"]] == [result]


def test_lobby_lists_public_tables_to_join_and_to_watch_without_login(client, north, east):
    joinable = open_table(GAME, north, None, visibility="public")
    running = start_table(GAME, north, east, visibility="public")
    open_table(GAME, north, east, visibility="public")
    open_table(GAME, north, None)
    start_table(GAME, north, east)
    response = client.get("/lobby/")
    assert ids(response.context["to_join"]) == [joinable.id]
    assert ids(response.context["to_watch"]) == [running.id]
    assert joinable.invite not in response.text


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0, "0 seconds"), (61, "1 minute 1 second"), (86400 + 3599, "1 day"), (2 * 86400 - 1, "1 day 23 hours")],
)
def test_time_left_is_never_overstated(seconds, words):
    assert span(timedelta(seconds=seconds)) == words


def test_each_group_draws_one_page_of_rows_and_its_poll_stays_there(client, north, east, monkeypatch):
    monkeypatch.setattr(glance, "ROWS_A_GROUP", 2)
    mine = [start_table(GAME, north, east, clock=Clock(3600 * hours)).id for hours in (1, 2, 3)]
    client.force_login(north)
    first, second = client.get("/"), client.get("/?my_turn=2")
    assert [ids(page.context["my_turn"]) for page in (first, second)] == [mine[:2], mine[2:]]
    assert "Your turn at 3 tables" in first.text
    assert 'href="/?my_turn=2#my_turn"' in first.text
    assert 'hx-get="/my-tables/?my_turn=2&amp;shown=' in second.text


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_a_row_shows_the_position_and_what_i_must_decide(client, north, east, south, west, game):
    table = start_table(game.slug, *(north, east, south, west)[: max(game.seat_counts)])
    play_on(table, until=lambda table: table.log_length > 4 and table.seat_of(north.pk).awaits_person)
    client.force_login(north)
    response = client.get("/")
    (row,) = response.context["my_turn"]
    assert '<svg class="miniature"' in response.text
    assert f'<span class="row-task">{row.task}</span>' in response.text
    assert ("with your partner south, against east and west" in response.text) == ("four-k" in game.slug)


def test_unread_chat_is_counted_and_brings_its_table_up(client, north, east, south):
    chatty, quiet = start_table(GAME, east, north), start_table(GAME, south, north)
    blocks.block(north, south)
    client.force_login(north)
    shown = {"shown": client.get("/").context["shown"]}
    talk.say(quiet.id, south, "Unheard")
    assert client.get("/my-tables/", shown).status_code == 204
    for text in ("One", "Two"):
        talk.say(chatty.id, east, text)
    rows = client.get("/my-tables/", shown).context["running"]
    assert [(row.table.id, row.unread) for row in rows] == [(chatty.id, 2), (quiet.id, 0)]
    talk.mark_read(chatty.id, north, 2)
    assert "unread" not in client.get("/").text
