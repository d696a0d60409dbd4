"""Moving, resigning and taking a seat back from a table's page."""

import pytest

from games.models import Entry, Seat
from games.services.playing.play import STALE
from tests.cast import move, open_table, seen_by, start_table

SCRIPT = {"HX-Request": "true"}


@pytest.fixture
def table(client, north, east):
    client.force_login(north)
    return start_table("suit-game", north, east)


@pytest.fixture
def form(table, north):
    seen = seen_by(table, north)
    return {"move": seen.choices[0].move, "prompt": seen.prompt}


def stored_moves():
    return list(Entry.objects.filter(kind="move").order_by("number").values_list("move", flat=True))


def test_a_double_click_is_stored_once_and_is_no_error(client, table, form):
    for _ in range(2):
        page = client.post(f"/tables/{table.id}/move/", form, follow=True)
        assert page.redirect_chain == [(table.get_absolute_url(), 302)]
        assert "message error" not in page.text
    assert stored_moves() == [form["move"]]


@pytest.mark.parametrize("headers", [{}, SCRIPT], ids=["plain", "htmx"])
def test_a_move_from_a_stale_page_gets_the_fresh_board_and_the_reason(client, table, north, form, headers):
    made = seen_by(table, north).choices[1].move
    move(table, north, made)
    page = client.post(f"/tables/{table.id}/move/", form, headers=headers, follow=True)
    assert STALE in page.text
    assert seen_by(table, north).prompt in page.text
    assert stored_moves() == [made]


@pytest.mark.parametrize("field", ["move", "prompt"])
@pytest.mark.parametrize(
    "text", ["", "…", "\0", "<b>bold</b>", "x" * 20_000], ids=lambda text: repr(text[:9])
)
def test_bad_input_is_refused_in_words(client, table, form, field, text):
    page = client.post(f"/tables/{table.id}/move/", form | {field: text}, headers=SCRIPT)
    assert 'id="refusal"' in page.text
    assert "<b>bold" not in page.text
    assert stored_moves() == []


def test_parts_complete_only_an_unfinished_move(client, table, north, east, form):
    verb, card = form["move"].split()
    client.post(f"/tables/{table.id}/move/", form | {"move": f"{verb} …", "part": [card]})
    client.force_login(east)
    seen = seen_by(table, east)
    whole = {"move": seen.choices[0].move, "prompt": seen.prompt, "part": [card], "pick-card": card}
    client.post(f"/tables/{table.id}/move/", whole)
    assert stored_moves() == [form["move"], whole["move"]]


def test_a_move_after_the_login_has_expired_leads_to_login_and_back_to_the_table(client, table, form):
    client.logout()
    login = f"/accounts/login/?next={table.get_absolute_url()}"
    assert client.post(f"/tables/{table.id}/move/", form).url == login
    assert client.post(f"/tables/{table.id}/move/", form, headers=SCRIPT)["HX-Redirect"] == login
    assert stored_moves() == []


def test_a_move_before_the_start_says_so(client, north):
    table = open_table("suit-game", north, None)
    client.force_login(north)
    page = client.post(f"/tables/{table.id}/move/", {"move": "pass"}, follow=True)
    assert "The game has not started yet." in page.text


def test_resigning_asks_first(client, table, north):
    move(table, north)
    assert "Resign this game?" in client.get(f"/tables/{table.id}/resign/").text
    assert not seen_by(table, north).seat.left
    page = client.post(f"/tables/{table.id}/resign/", follow=True)
    assert "east won" in page.text
    assert client.get(f"/tables/{table.id}/resign/").url == table.get_absolute_url()


def test_a_player_takes_the_seat_back_from_a_stand_in(client, table, north):
    Seat.objects.filter(user=north).update(stand_in=Seat.StandIn.HOLDING)
    assert "Take my seat back" in client.get(table.get_absolute_url()).text
    page = client.post(f"/tables/{table.id}/take-back/", follow=True)
    assert "Take my seat back" not in page.text
    assert seen_by(table, north).my_turn
