"""Past positions: stepping through them, and following a rush of moves."""

import re
from unittest import mock

import pytest

from games.services.playing import play
from games.store import positions
from rules_engine import registry
from rules_engine.titles.four_kingdoms.cards import card_name
from tests.cast import move, play_on, seen_by, start_table

FOLLOW = {"HX-Request": "true", "Kingpost-Follow": "1"}


def position(client, table, **query):
    return client.get(f"/tables/{table.id}/position/", query)


def cards_in(page):
    return set(re.findall(r'<svg class="fk-card[^>]* aria-label="([^",]*)', page.text))


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_each_step_is_drawn_as_i_saw_it_with_nothing_to_choose(client, north, east, game):
    client.force_login(north)
    table = start_table(game.slug, north, east, *["easy"] * (game.seat_counts[0] - 2))
    views = {}

    def remember(table):
        seen = seen_by(table, north)
        views[seen.step_count] = seen.view
        return len(views) > 5

    play_on(table, until=remember)
    for step, view in views.items():
        page = position(client, table, step=step)
        drawn = game.match.views(view)[page.context["strip"].number - 1] if game.match else view
        assert page.context["drawing"].scene.view == drawn
        assert not re.search(r'name="(move|part|pick-\w+)"', page.text)
    play.resign(table.id, east)
    play_on(table)
    assert "With all hands open" in position(client, table, step=3).text


def test_hands_open_only_once_the_game_is_over(client, north, east, south):
    client.force_login(north)
    table = start_table("four-kingdoms", north, east, south, visibility="public")
    hands = [set(map(card_name, seen_by(table, user).view.hand)) for user in (north, east, south)]
    everything = set.union(*hands)
    assert cards_in(position(client, table, step=1, hands="open")) & everything == hands[0]
    for user in (east, south):
        play.resign(table.id, user)
    play_on(table)
    assert cards_in(position(client, table, step=1, hands="closed")) & everything == hands[0]
    assert cards_in(position(client, table, step=1)) >= everything
    client.logout()
    assert cards_in(position(client, table, step=1)) >= everything


def test_a_step_that_is_not_in_my_history_is_not_found(client, north, east):
    client.force_login(north)
    table = start_table("suit-game", north, east)
    for step in ("0", "2", "-1", "", "\0", "²", "9" * 5000):
        assert position(client, table, step=step).status_code == 404


def test_a_rush_of_moves_comes_with_its_positions_from_one_replay(client, north, east, south, west):
    client.force_login(north)
    table = start_table("suit-game", north, east, south, west)
    url, views = f"/tables/{table.id}/changes/", []
    for user in (east, south, west):
        views.append(seen_by(move(table, user), north).view)
    with mock.patch.object(positions, "after_each_entry", wraps=positions.after_each_entry) as replay:
        assert client.get(url, {"step": 3}, headers=FOLLOW).context["frames"] == []
        assert client.get(url, {"step": 1}, headers={"HX-Request": "true"}).context["frames"] == []
        frames = client.get(url, {"step": 1}, headers=FOLLOW).context["frames"]
    assert [frame.drawing.scene.view for frame in frames] == views[:2]
    assert [frame.caption for frame in frames] == ["east chose a card.", "south chose a card."]
    assert replay.call_count == 1
