"""A club's pages, and a table's pause and rulings, used as a person would."""

import io

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from games.models import Table
from games.models.clubs import Club
from games.services.competitions import clubs, ladders, members
from games.store import clubs as stored
from games.store import lookup
from tests.cast import start_table

MARKUP = "<b>Bold</b> & Co"
TABS = ("", "news/", "leaders/", "members/", "ladders/jocasta/")


def visiting(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def club(north, east, west):
    club = clubs.create(west, MARKUP, about=MARKUP)
    for user in (north, east):
        members.join(club.id, user, club.invite)
    return club


@pytest.fixture
def challenge(club, north, east):
    for user in (north, east):
        ladders.join(club.id, "suit-game", user)
    return ladders.challenge(club.id, "suit-game", east, "north")


def sign_up(client, name):
    password = "a long and quiet walk"
    form = {"username": name, "email": f"{name}@example.org", "password1": password, "password2": password}
    client.post("/accounts/signup/", form)
    return User.objects.filter(username=name).first()


def test_a_club_is_private_until_made_public_and_only_organisers_see_its_link(club, north, west, stranger):
    pages = [f"{club.get_absolute_url()}{tab}" for tab in TABS]
    member, outsider = visiting(north), visiting(stranger)
    assert {outsider.get(page).status_code for page in pages} == {404}
    clubs.edit(club.id, west, public=True)
    for client in (member, outsider, Client()):
        for page in [*pages, "/clubs/"]:
            text = client.get(page).text
            assert "&lt;b&gt;Bold" in text and MARKUP not in text and club.invite not in text
    assert club.invite in visiting(west).get(pages[0]).text
    assert member.get(f"{pages[0]}settings/").status_code == 403


def test_the_link_admits_newcomers_where_sign_up_is_by_invitation(club, west, settings):
    settings.KINGPOST_SIGNUP = "invite"
    first, second, late = Client(), Client(), Client()
    assert sign_up(first, "uninvited") is None
    for client in (first, second, late):
        assert "Sign up to join" in client.get(stored.invite_url(club)).text
    assert all(stored.membership(club, sign_up(c, name).pk) for c, name in ((first, "ann"), (second, "bob")))
    clubs.replace_link(club.id, west)
    assert sign_up(late, "late") is None
    assert late.get(stored.invite_url(club)).status_code == 404


@pytest.mark.parametrize(("mode", "links"), [("closed", 5), ("invite", 0)])
def test_the_link_admits_nobody_where_members_may_not_invite(club, client, settings, mode, links):
    settings.KINGPOST_SIGNUP, settings.KINGPOST_SIGNUP_LINKS = mode, links
    assert "Sign up to join" not in client.get(stored.invite_url(club)).text
    assert sign_up(client, "newcomer") is None


def test_a_refused_club_keeps_what_was_typed(north):
    answer = visiting(north).post("/clubs/", {"name": " ", "about": "We meet on Tuesdays."})
    assert "Give the club a name." in answer.text and "We meet on Tuesdays." in answer.text
    assert not Club.objects.exists()


def test_an_announcement_is_mailed_as_text(club, west, wait):
    visiting(west).post(f"{club.get_absolute_url()}news/", {"text": f"{MARKUP}\r\nMonday at 8."})
    wait(seconds=5)
    assert sorted(message.to[0] for message in mail.outbox) == ["east@example.org", "north@example.org"]
    message = mail.outbox[0]
    assert f"west writes: {MARKUP} Monday at 8." in message.body and club.url in message.body
    assert MARKUP not in message.alternatives[0][0]


def test_a_club_table_is_open_to_members_alone(club, north, east, stranger):
    seats = {
        "seat0-holder": "me",
        "seat1-holder": "open",
        "players": 2,
        "key": "a" * 32,
        "clock-per_move": "none",
    }
    rest = {"on_timeout": "bot", "visibility": "private", "seating": "random"}
    address = f"/new/john-o-groats/?club={club.id}"
    assert address in visiting(north).get(f"/new/?club={club.id}").text
    assert visiting(stranger).post(address, seats | rest).status_code == 404
    visiting(north).post(address, seats | rest)
    table = Table.objects.get()
    assert table.id in visiting(east).get(club.get_absolute_url()).text
    for user in (stranger, east):
        visiting(user).post(f"/tables/{table.id}/join/")
    assert sorted(lookup.table(table.id).names) == ["east", "north"]


def test_players_agree_to_a_pause_from_the_table(challenge, north, east, west):
    page = challenge.get_absolute_url()
    assert "Say why" in visiting(north).post(f"{page}pause/", {"days": 2, "reason": ""}).text
    visiting(north).post(f"{page}pause/", {"days": 2, "reason": MARKUP})
    assert "asks to pause the clocks for 2 days" in visiting(east).get(page).text
    assert "Bold" not in visiting(west).get(page).text
    text = visiting(east).post(f"{page}pause/", {"days": 2}, follow=True).text
    assert "The clocks are paused" in text and MARKUP not in text
    assert "The clocks are paused" not in visiting(east).post(f"{page}pause/", {"end": ""}, follow=True).text


def test_only_an_organiser_gets_the_rulings_page(challenge, north, west):
    page, ruling = f"{challenge.get_absolute_url()}rulings/", {"kind": "void", "reason": "Wrong game"}
    assert visiting(north).post(page, ruling).status_code == 403
    assert page in visiting(west).get(challenge.get_absolute_url()).text
    assert "This table is void." in visiting(west).post(page, ruling, follow=True).text
    assert "The game was voided" in visiting(north).get(challenge.get_absolute_url()).text


def test_the_operator_voids_any_table_from_the_admin_or_a_shell(north, east, west):
    first, second = (start_table("jocasta", north, east) for _ in range(2))
    visiting(west).post("/admin/games/ruling/void/", {"table": first.url, "reason": "Not an operator"})
    assert not Table.objects.filter(voided_at__isnull=False).exists()
    west.is_staff = True
    west.save()
    answer = visiting(west).post(
        "/admin/games/ruling/void/", {"table": first.url, "reason": "Cheating"}, follow=True
    )
    assert "Cheating" in answer.text
    call_command("voidtable", second.id, "Cheating", stdout=io.StringIO())
    assert Table.objects.filter(voided_at__isnull=False, status="finished").count() == 2
    with pytest.raises(CommandError, match="no table"):
        call_command("voidtable", "nothing", "Cheating")
