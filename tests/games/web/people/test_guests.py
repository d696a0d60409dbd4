"""Guests: getting in, keeping their games, what is closed to them, and expiry."""

import pytest
from allauth.account.adapter import get_adapter
from django.test import Client

from accounts import guests
from accounts.models import GuestPass, Token, User
from games.models import Table
from games.models.reports import Report
from games.services.opening import lobby
from games.services.people import blocks, reports
from games.services.people.guests import expire_if_unused, open_quick_table
from games.services.playing import play
from games.store import lookup
from games.tasks.guests import find_due
from rules_engine import registry
from tests.cast import make_user, move, open_table, start_table

GAME = "john-o-groats"
QUICK = f"/new/{GAME}/bots/"
PASSWORD = "a long way round"
DETAILS = {"username": "south", "email": "south@example.org", "password1": PASSWORD}


@pytest.fixture
def guest(db, client):
    guest = guests.create()
    client.force_login(guest)
    return guest


@pytest.fixture
def table(guest):
    return open_quick_table(guest, registry.find(GAME))


@pytest.fixture
def log_in(client, north):
    north.set_password(PASSWORD)
    north.save()
    return lambda: client.post("/accounts/login/", {"login": "north", "password": PASSWORD}, follow=True)


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_one_press_on_the_front_page_starts_a_game_against_bots(client, db, game):
    url = f"/new/{game.slug}/bots/"
    assert f'action="{url}"' in client.get("/").text
    response = client.post(url, {"time_zone": "Asia/Tokyo"}, follow=True)
    guest, table = User.objects.get(), Table.objects.get()
    assert (guest.is_guest, guest.time_zone, table.status) == (True, "Asia/Tokyo", "playing")
    assert response.redirect_chain == [(table.get_absolute_url(), 302)]
    assert "You are a guest" in response.text


def test_looking_makes_no_guest(client, db):
    assert client.get(QUICK).status_code == 405
    assert client.post("/new/no-such-game/bots/").status_code == 404
    assert not User.objects.exists()


def test_pressing_again_gives_the_same_table_until_it_is_used(client, guest, table):
    assert client.post(QUICK).url == table.get_absolute_url()
    move(table, guest)
    second = client.post(QUICK).url
    play.resign(second.split("/")[2], guest)
    assert len({table.get_absolute_url(), second, client.post(QUICK).url}) == 3


def test_one_address_gets_only_so_many_guests(db):
    answers = [Client().post(QUICK, {"time_zone": "\0"}) for _ in range(31)]
    assert User.objects.count() == 30
    assert answers[-1].url.startswith("/accounts/login/")
    assert Client(REMOTE_ADDR="127.0.0.2").post(QUICK).url.startswith("/tables/")


def test_closed_site_takes_no_guests(client, north, monkeypatch):
    monkeypatch.setattr(type(get_adapter()), "is_open_for_signup", lambda self, request: False)
    waiting = open_table(GAME, north, None)
    assert QUICK not in client.get("/").text
    assert "not taking guests" in client.post(QUICK, follow=True).text
    client.post(f"/tables/{waiting.id}/join/", {"invite": waiting.invite, "as_guest": ""})
    assert User.objects.get() == north


@pytest.mark.parametrize(
    ("plan", "has_link", "joins"),
    [({}, True, True), ({"rated": True}, True, False), ({"visibility": "public"}, False, False)],
)
def test_invitation_link_lets_a_guest_join_an_unrated_table(client, north, plan, has_link, joins):
    waiting = open_table("jocasta", north, None, **plan)
    client.post(f"/tables/{waiting.id}/join/", {"invite": waiting.invite * has_link, "as_guest": ""})
    assert (lookup.table(waiting.id).status == "playing") == joins
    assert User.objects.filter(is_guest=True).exists() == joins


def test_signing_up_keeps_the_game(wait, client, guest, table, mailoutbox):
    assert "come with you" in client.get("/accounts/signup/").text
    page = client.post(f"/accounts/signup/?next={table.get_absolute_url()}", DETAILS, follow=True).text
    user = User.objects.get()
    assert (user.pk, user.username, user.is_guest) == (guest.pk, "south", False)
    assert user.check_password(PASSWORD)
    assert mailoutbox[0].to == ["south@example.org"]
    assert 'id="move-form"' in page
    assert "You are a guest" not in page
    wait(days=400)
    assert exists(user)


def test_refused_sign_up_leaves_the_guest_playing(client, guest, table, south):
    assert client.post("/accounts/signup/", DETAILS).context["form"].errors
    assert client.get(table.get_absolute_url()).context["user"].is_guest


def test_logging_in_brings_the_tables_along(guest, table, north, log_in):
    waiting = open_table(GAME, guest, None)
    guest.notes.create(table=table, text="Roll low")
    guest.chat_lines.create(table=table, number=1, seat=0, text="Hello", created_at=table.created_at)
    assert "now has the 2 tables" in log_in().text
    assert (north.notes.get().text, north.chat_lines.get().text) == ("Roll low", "Hello")
    assert move(table, north).names[0] == "north"
    assert lobby.cancel(waiting.id, north).status == "cancelled"


def test_logging_in_never_gives_one_person_two_seats(guest, north, log_in):
    shared = start_table(GAME, north, guest)
    assert "1 seat stayed with" in log_in().text
    assert lookup.table(shared.id).names == ["north", guest.username]


def test_blocks_and_reports_follow_a_guest_who_logs_in(guest, north, east, west, log_in):
    blocks.block(east, guest)
    blocks.block(guest, west)
    reports.report(east, guest)
    log_in()
    assert east.blocks.filter(blocked=north).exists()
    assert north.blocks.get().blocked == west
    assert Report.objects.get().about == north


@pytest.mark.parametrize(
    "page", ["settings/tokens/", "settings/webhooks/", "settings/mail/", "email/", "password/set/"]
)
def test_account_pages_ask_a_guest_to_log_in(client, guest, page):
    assert f'"/accounts/{page}"' not in client.get("/accounts/settings/playing/").text
    for response in (
        client.get(f"/accounts/{page}"),
        client.post(f"/accounts/{page}", {"name": "x", "scopes": "read"}),
    ):
        assert response.url.startswith("/accounts/login/")
    assert not Token.objects.exists()


def test_unused_guest_expires_and_their_table_is_closed_but_kept(wait, guest, table):
    waiting = open_table(GAME, guest, None)
    wait(days=6)
    assert exists(guest)
    wait(days=1)
    assert not exists(guest)
    assert [lookup.table(t.id).status for t in (table, waiting)] == ["finished", "cancelled"]


def test_a_visit_puts_off_expiry(wait, client, guest):
    wait(days=6)
    client.get("/")
    wait(days=6)
    expire_if_unused(guest.pk)
    assert exists(guest)


def test_guest_who_has_moved_is_kept_for_as_long_as_they_could_return(wait, guest, table):
    move(table, guest)
    wait(days=179)
    assert exists(guest)
    assert lookup.table(table.id).status == "playing"
    wait(days=8)
    assert not exists(guest)


def test_guest_is_kept_while_somebody_is_playing_them(wait, guest, north):
    shared = start_table(GAME, north, guest, clock=None)
    wait(days=400)
    assert exists(guest)
    assert lookup.table(shared.id).status == "playing"


def test_two_lost_guests_do_not_keep_each_other(wait, guest):
    lobby.join(open_table(GAME, guest, None, clock=None, visibility="public").id, guests.create())
    wait(days=181)
    assert not User.objects.exists()


def test_idle_sweep_is_one_query(guest, django_assert_num_queries):
    now = GuestPass.objects.get().seen_at
    with django_assert_num_queries(1):
        find_due(now)


def test_name_that_looks_like_a_guests_cannot_stop_a_guest_coming_in(client, db, monkeypatch):
    make_user("guest_lOOOOO")
    numbers = iter([0, 1])
    monkeypatch.setattr("secrets.randbelow", lambda limit: next(numbers))
    client.post(f"/new/{GAME}/bots/")
    assert User.objects.get(is_guest=True).username == "Guest-100001"
