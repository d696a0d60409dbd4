"""Before a game and after it, a page offers only what will work."""

import pytest

from accounts import guests
from games.domain.refusals import Forbidden
from games.services.opening import lobby, rematches
from games.services.opening.plans import SeatPlan
from games.services.people import blocks
from games.services.people.guests import merge_guest
from games.services.playing import play
from games.store import lookup
from tests.cast import open_table, start_table
from tests.games.api.client import Api


def page(client, user, table, query=""):
    client.force_login(user)
    return client.get(table.get_absolute_url() + query).text


@pytest.fixture
def over(north, east):
    return play.resign(start_table("jocasta", north, east).id, east)


def test_a_guest_at_a_rated_table_is_asked_to_sign_up(client, north):
    table = open_table("jocasta", north, None, rated=True, visibility="public")
    shown = page(client, guests.create(), table)
    assert "Guests cannot play rated games." in shown and 'id="sign-up"' in shown
    assert 'id="join"' not in shown


def test_an_invitation_that_cannot_be_accepted_says_why(client, north, east, settings):
    settings.KINGPOST_MAX_TABLES = 1
    open_table("jocasta", east, None)
    shown = page(client, east, open_table("jocasta", north, east))
    assert "1 unfinished tables at most" in shown and 'id="decline"' in shown
    assert 'id="accept"' not in shown


def test_a_rematch_that_would_be_refused_is_not_offered(client, over, north, east):
    assert 'id="rematch"' in page(client, north, over)
    blocks.block(north, east)
    for user in (north, east):
        shown = page(client, user, over)
        assert 'id="rematch"' not in shown
        assert Api(user).post(f"tables/{over.id}/rematch/").json()["detail"].removeprefix("seats: ") in shown


def test_a_declined_rematch_is_called_off_and_can_be_asked_for_again(client, over, north, east):
    offered = rematches.rematch(over.id, north)
    assert f"/tables/{offered.id}/leave/" in page(client, east, over)
    client.post(f"/tables/{offered.id}/leave/")
    assert "on offer" not in page(client, east, over)
    assert "declined the rematch" in page(client, north, offered)
    assert Api(north).table(over)["rematch"] is None
    assert north.notices.filter(table=offered, kind="cancelled").exists()
    assert rematches.rematch(over.id, east).status == "waiting"


@pytest.mark.parametrize("logged_in", [False, True])
def test_a_late_invitation_link_says_that_the_game_has_started(client, north, east, stranger, logged_in):
    table = start_table("jocasta", north, east)
    if logged_in:
        client.force_login(stranger)
    opened = client.get(f"/tables/{table.id}/?invite={table.invite}")
    pressed = client.post(f"/tables/{table.id}/join/", {"invite": table.invite}, follow=True)
    for answer in (opened, pressed):
        assert answer.status_code == 410
        assert "already started" in answer.text and "north" not in answer.text
    assert client.get(f"/tables/{table.id}/?invite=wrong").status_code == (404 if logged_in else 302)


def test_a_host_frees_a_seat_and_a_repeat_spares_whoever_came_next(client, north, east, south):
    table = open_table("suit-game", north, None, None, visibility="public")
    assert "Free this seat" in page(client, north, lobby.join(table.id, east))
    form = {"seat1-holder": "open", "seen_there": "east"}
    client.post(f"/tables/{table.id}/seats/1/", form)
    lobby.join(table.id, south)
    client.post(f"/tables/{table.id}/seats/1/", form)
    assert lookup.table(table.id).names == ["north", "south", "Open seat"]
    assert "Free this seat" not in page(client, south, table)
    with pytest.raises(Forbidden):
        lobby.fill_seat(table.id, north, 0, SeatPlan())
    assert Api(north).put(f"tables/{table.id}/seats/1/", {"bot": "easy"}).status_code == 403
    Api(north).put(f"tables/{table.id}/seats/1/", {"open": True})
    assert lookup.table(table.id).names[1] == "Open seat"


def test_someone_invited_who_joined_as_a_guest_has_one_seat_after_logging_in(north, east, south):
    table, guest = open_table("suit-game", north, east, None), guests.create()
    lobby.join(table.id, guest, table.invite)
    assert merge_guest(guest, east) == [True]
    table = lobby.join(table.id, south, table.invite)
    assert (table.status, table.names) == ("playing", ["north", "east", "south"])


def test_a_blocked_person_who_joined_as_a_guest_leaves_no_seat_behind(north, east):
    table, guest = open_table("suit-game", north, None, None), guests.create()
    blocks.block(north, east)
    lobby.join(table.id, guest, table.invite)
    assert merge_guest(guest, east) == [False]
    assert lookup.table(table.id).names == ["north", "Open seat", "Open seat"]


def test_a_guest_opponent_can_be_blocked_and_reported_from_the_table(client, north):
    guest = guests.create()
    table = start_table("jocasta", north, guest)
    profile = f"/people/{guest.username}/?table={table.id}"
    report = f"/people/{guest.username}/report/?table={table.id}"
    assert profile in page(client, north, table)
    assert report in client.get(profile).text
    assert f'value="{table.id}" selected' in client.get(report).text
    client.post(f"/people/{guest.username}/block/")
    assert north.blocks.get().blocked == guest


def test_bots_keep_their_names_when_seats_are_drawn(north):
    listed = ["north", "Easy bot 2", "Easy bot 3", "Easy bot 4"]
    tables = [start_table("suit-game", north, *["easy"] * 3, seating="random", seed=n) for n in range(3)]
    names = [lookup.table(table.id).names for table in tables]
    assert all(sorted(drawn) == sorted(listed) for drawn in names)
    assert any(drawn != listed for drawn in names)
