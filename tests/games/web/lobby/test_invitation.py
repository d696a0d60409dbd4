"""An invitation link: its preview, its QR code, and the newcomer who follows it."""

import re
import unicodedata
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
import qrcode
from django.contrib.staticfiles import finders
from django.core import mail

from accounts.models import User
from games.models import Table
from games.services.opening import lobby
from games.services.people import blocks
from games.store import company, lookup
from tests.cast import make_user, open_table, start_table
from tests.games.api.client import Api, problem

DECOMPOSED = unicodedata.normalize("NFD", "Zoë")


@pytest.fixture
def table(north):
    return open_table("four-kingdoms", north, None, None, None, seating="random")


def link(table):
    return f"{table.get_absolute_url()}?invite={table.invite}"


def sit(client, table, name, seat=""):
    fields = {"invite": table.invite, "as_guest": "", "guest_name": name, "seat": seat}
    return client.post(f"{table.get_absolute_url()}join/", fields, follow=True)


def test_the_link_has_a_preview_and_nothing_else_does(client, table):
    tags = dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', client.get(link(table)).text))
    assert tags["title"] == "north invites you to Four Kingdoms" and "3 more players" in tags["description"]
    assert tags["image"].startswith("http") and finders.find(tags["image"].partition("/static/")[2])
    assert "north" not in client.get(table.get_absolute_url(), follow=True).text


def test_the_qr_code_draws_the_link(client, table, north):
    client.force_login(north)
    page = client.get(table.get_absolute_url()).text
    strokes = re.findall(r"M(\d+) (\d+)\.5h(\d+)", page)
    drawn = {(int(x) + step, int(y)) for x, y, length in strokes for step in range(int(length))}
    code = qrcode.QRCode()
    code.add_data(f"{table.url}?invite={table.invite}")
    assert drawn == {(x, y) for y, row in enumerate(code.get_matrix()) for x, dark in enumerate(row) if dark}


def test_a_newcomer_names_themselves_and_keeps_the_team_that_they_pick(client, table, north, east, west):
    assert re.findall(r"<h3>(Team .)</h3>", client.get(link(table)).text) == ["Team A", "Team B"]
    sit(client, table, f" {DECOMPOSED}  Ann ", 2)
    for user in (east, west):
        started = lobby.join(table.id, user, table.invite)
    guest = User.objects.get(username="Zoë-Ann", is_guest=True)
    assert {started.seat_of(user.pk).number for user in (north, guest)} in ({0, 2}, {1, 3})


@pytest.mark.parametrize(
    ("name", "said"), [("Nörth", "Nörth2 is free"), ("<b>", "A name has"), ("admin", "reserved")]
)
def test_a_name_that_will_not_do_makes_no_guest(client, table, name, said):
    answer = sit(client, table, name, 1)
    assert answer.status_code == 400 and said in answer.text and 'id="sit-1"' in answer.text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("seat", "said"), [(0, "no longer open"), (9, "no such seat"), ("x", "no such seat")]
)
def test_a_seat_that_is_not_open_is_not_swapped_for_another(client, table, seat, said):
    answer = sit(client, table, "Ann", seat)
    assert said in answer.text and 'id="sit-1"' in answer.text
    assert "Ann" not in lookup.table(table.id).names


def test_the_api_picks_a_seat_too(table, east, west):
    join, body = f"tables/{table.id}/join/", {"invite": table.invite, "seat": 3}
    assert [Api(east).post(join, body).json()["my_seat"] for _ in range(2)] == [3, 3]
    assert problem(Api(west).post(join, body)) == (409, "wrong_status")


def test_a_guest_keeps_their_name_on_signing_up(client, table):
    sit(client, table, "Zoë", 1)
    assert 'value="Zoë"' in client.get("/accounts/signup/").text
    client.post("/accounts/signup/", {"username": "Zoë", "email": "z@example.org", "password1": "a long way"})
    assert not User.objects.get(username="Zoë").is_guest


def test_inviting_suggests_people_i_have_played_with(client, time_machine, table, north, east, south, west):
    time_machine.move_to("2030-01-07")
    for other in (east, south, west):
        time_machine.shift(60)
        start_table("suit-game", north, other)
    open_table("suit-game", north, make_user("unmet"))
    blocks.block(north, south)
    assert company.recent_names(north) == ["west", "east"]

    client.force_login(north)
    assert 'value="known-west"' in client.get("/new/jocasta/").text
    waiting = open_table("suit-game", north, None, None)
    page = client.post(
        f"{waiting.get_absolute_url()}seats/1/", {"seat1-holder": "known-west"}, follow=True
    ).text
    assert lookup.table(waiting.id).names[1] == "west"
    assert 'value="known-east"' in page and 'value="known-west"' not in page


def test_the_hash_is_only_behind_a_fold(client, table, north):
    client.force_login(north)
    page = client.get(table.get_absolute_url()).text
    assert "Fair dice" in page and re.search("[0-9a-f]{64}<", page)
    assert not re.search("[0-9a-f]{64}<", re.sub(r"(?s)<details.*?</details>", "", page))


def test_an_accented_name_works_in_addresses_the_api_and_mail(client, wait, north):
    zoe = User.objects.get(pk=make_user("zoe").pk)
    zoe.username = "Zoë"
    zoe.save()
    client.force_login(north)
    api = Api(north)
    for typed in ("Zoë", "ZOË", DECOMPOSED):
        assert "?with=Zo%C3%AB" in client.get(f"/people/{quote(typed)}/", follow=True).text
        assert api.get(f"people/{quote(typed)}/").json()["username"] == "Zoë"
    assert 'value="Zoë"' in client.get("/new/jocasta/", {"with": DECOMPOSED}).text
    seats = [{"user": "north"}, {"user": DECOMPOSED}]
    table = Table.objects.get(pk=api.post("tables/", {"game": "suit-game", "seats": seats}).json()["id"])
    lobby.join(table.id, zoe)
    wait(minutes=10)
    raw = [letter.message().as_bytes() for letter in mail.outbox if letter.to == [north.email]][-1]
    assert raw.partition(b"\n\n")[0].isascii()
    assert "Zoë" in message_from_bytes(raw, policy=policy.default)["Subject"]

    client.force_login(zoe)
    assert "Zo%C3%AB" in client.post("/your-data/export/")["Content-Disposition"]
