"""Bot accounts, and who may make them."""

import pytest
from django.test import Client

from accounts import bots, credentials, eligibility, signup, tokens
from accounts.models import User
from accounts.oauth import apps
from games.store import lookup
from tests.accounts.oauth import REDIRECT, me
from tests.cast import make_user, open_table, start_table, work

PAGE = "/accounts/settings/bots/"


@pytest.fixture
def bot(owner):
    return bots.create(owner, "clockwork")


def test_owner_makes_a_bot_and_issues_and_revokes_its_token(owner_client):
    page = owner_client.post(PAGE, {"name": "clockwork"}).url
    made = owner_client.post(page, {"name": "server", "scopes": ["read", "play"]})
    assert me(made.context["secret"]).json()["username"] == "clockwork"
    revoke = f"{page}{made.context['tokens'][0].pk}/revoke/"
    assert f'action="{revoke}"' in made.text
    owner_client.post(revoke)
    assert me(made.context["secret"]).status_code == 401


@pytest.mark.parametrize("name", ["0wner", "admin", "two words", "a\0"])
def test_bot_name_follows_the_rules_for_people(owner_client, name):
    assert "name" in owner_client.post(PAGE, {"name": name}).context["form"].errors


def test_retiring_frees_a_place_but_not_without_end(owner_client, bot, monkeypatch):
    monkeypatch.setattr(bots, "MAX_BOTS", 1)
    monkeypatch.setattr(bots, "MAX_EVER", 2)
    assert "Retire one first" in owner_client.post(PAGE, {"name": "second"}).text
    bots.close(bot)
    owner_client.post(owner_client.post(PAGE, {"name": "second"}).url + "retire/")
    assert "the most allowed" in owner_client.post(PAGE, {"name": "third"}).text


@pytest.mark.parametrize("who", ["bot", "guest", "unverified"])
def test_only_a_verified_person_makes_bots_apps_or_links(bot, who):
    user = bot if who == "bot" else make_user("north", verified=who == "guest")
    user.is_guest = who == "guest"
    with pytest.raises(eligibility.Refused):
        bots.create(user, "another")
    with pytest.raises(eligibility.Refused):
        apps.register(user, "Pocket", "public", [REDIRECT])
    with pytest.raises(eligibility.Refused):
        signup.make_link(user)


@pytest.mark.parametrize("action", ["", "1/revoke/", "retire/"])
def test_only_its_owner_manages_a_bot(client, stranger, bot, action):
    client.force_login(stranger)
    assert client.post(f"{PAGE}{bot.pk}/{action}").status_code == 404


def test_bot_cannot_log_in_even_if_given_a_password(bot, password):
    bot.set_password(password)
    bot.save()
    browser = Client()
    assert browser.post("/accounts/login/", {"login": "clockwork", "password": password}).status_code == 403
    assert "_auth_user_id" not in browser.session


def test_bot_gets_no_mail_even_if_given_an_address(bot, north, wait, mailoutbox):
    bot.emailaddress_set.create(email="clockwork@example.org", verified=True)
    open_table("jocasta", bot, north)
    start_table("jocasta", bot, north)
    open_table("jocasta", north, bot)
    work()
    wait(hours=1)
    assert {address for mail in mailoutbox for address in mail.to} == {"north@example.org"}


def test_bot_token_brings_the_owner_in_one_query_and_ends_with_them(bot, owner, django_assert_num_queries):
    _, secret = tokens.issue(bot, "server")
    credentials.authenticate(secret)
    with django_assert_num_queries(1):
        assert credentials.authenticate(secret).user.owner == owner
    User.objects.filter(pk=owner.pk).update(is_active=False)
    assert credentials.authenticate(secret) is None


def test_retired_bot_leaves_nobody_waiting(owner_client, bot, north):
    _, secret = tokens.issue(bot, "server")
    tables = [start_table("jocasta", north, bot), open_table("jocasta", bot, north)]
    invited = open_table("jocasta", north, bot)
    owner_client.get(f"{PAGE}{bot.pk}/retire/")
    assert me(secret).status_code == 200
    owner_client.post(f"{PAGE}{bot.pk}/retire/")
    assert [lookup.table(table.id).status for table in tables] == ["finished", "cancelled"]
    assert lookup.table(invited.id).all_seats[1].status == "open"
    assert me(secret).status_code == 401
    assert User.objects.named("clockwork") is None
