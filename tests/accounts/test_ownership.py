"""An account goes only to its owner, who hears of each change to how it is entered."""

import json
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.core import serializers
from django.core.management import call_command
from django.test import Client

from accounts import outbox, tokens
from accounts.addresses import verified_address
from accounts.models import AccountMail, User
from games.notices.email import smtp
from tests.accounts import oauth
from tests.cast import work

NEW_PASSWORD = {"password1": "a new secret", "password2": "a new secret"}


@pytest.fixture
def change_address(owner_client, password):
    fields = {"action_add": "", "email": "typo@example.org", "password": password}
    return lambda **changes: owner_client.post("/accounts/email/", fields | changes)


@pytest.fixture
def no_worker(prompt_account_mail, monkeypatch):
    monkeypatch.setattr(outbox, "hurry", lambda mail_id: None)


def ask_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address})


def told(mailoutbox):
    return "\n".join(mail.body for mail in mailoutbox if mail.to == ["owner@example.org"])


def test_only_the_verified_address_resets(change_address, mailoutbox):
    change_address()
    mailoutbox.clear()
    assert ask_reset("typo@example.org").url == ask_reset("owner@example.org").url
    assert [mail.to for mail in mailoutbox] == [["owner@example.org"]]


def test_stranger_at_a_mistyped_address_cannot_verify_it(change_address, owner, mailed_path):
    change_address()
    assert "while logged in to that account" in Client().get(mailed_path()).text
    Client().post(mailed_path())
    assert verified_address(owner) == "owner@example.org"


@pytest.mark.parametrize("typed", ["", "not the password"])
def test_changing_address_needs_the_password(change_address, owner, mailoutbox, typed):
    assert "password" in change_address(password=typed).context["form"].errors
    assert owner.emailaddress_set.count() == 1 and not mailoutbox


def test_verified_address_cannot_be_removed(owner_client, owner):
    owner_client.post("/accounts/email/", {"action_remove": "", "email": owner.email})
    assert verified_address(owner) == owner.email


def test_old_address_hears_of_the_request_and_the_change(change_address, client, mailed_path, mailoutbox):
    change_address()
    assert "asked to change your account's address to typo@example.org" in told(mailoutbox)
    client.post(mailed_path())
    assert "was changed to typo@example.org" in told(mailoutbox)


@pytest.mark.parametrize("revoke", [False, True])
@pytest.mark.parametrize("by_reset", [False, True])
def test_new_password_is_reported_ends_apps_and_ends_tokens_if_asked(
    client, owner, east, granted, password, mailoutbox, mailed_path, revoke, by_reset
):
    bot = User.objects.create(username="Robo", owner=owner)
    own, bots, others = (tokens.issue(user, "phone")[1] for user in (owner, bot, east))
    path = "/accounts/password/change/"
    if by_reset:
        ask_reset(owner.email)
        path = client.get(mailed_path()).url
    assert "Also revoke all my API tokens" in client.get(path).text
    client.post(path, {"oldpassword": password, **NEW_PASSWORD, "revoke_tokens": "on" if revoke else ""})
    assert told(mailoutbox).count("Your password was changed") == 1
    assert oauth.me(granted["access_token"]).status_code == 401
    assert [bool(tokens.authenticate(secret)) for secret in (own, bots, others)] == [
        not revoke,
        not revoke,
        True,
    ]


def test_turning_off_two_factor_is_reported(owner_client, owner, password, mailoutbox):
    Authenticator.objects.create(user=owner, type="totp", data={})
    owner_client.post("/accounts/reauthenticate/", {"password": password})
    owner_client.post("/accounts/2fa/totp/deactivate/")
    assert "Two-factor login was turned off" in told(mailoutbox)
    Authenticator.objects.create(user=owner, type="totp", data={})
    call_command("remove2fa", "owner")
    assert "operator turned off two-factor login" in told(mailoutbox)


def test_address_that_another_typed_is_still_its_owners(client, sign_up, mailed_path, mailoutbox):
    squatter = User.objects.create_user("squatter", "north@example.org", "x")
    EmailAddress.objects.create(user=squatter, email=squatter.email, primary=True)
    sign_up()
    client.post(mailed_path())
    assert verified_address(get_user(client)) == "north@example.org"
    mailoutbox.clear()
    ask_reset("north@example.org")
    assert [mail.body.splitlines()[0] for mail in mailoutbox] == ["Hello north,"]


def test_login_never_tries_a_crowd_of_passwords(client, db):
    for number in range(4):
        user = User.objects.create_user(f"claimant{number + 2}", "shared@example.org", "secret")
        EmailAddress.objects.create(user=user, email=user.email, primary=True)
    page = client.post("/accounts/login/", {"login": user.email, "password": "secret"})
    assert "Log in with your username" in page.text
    client.post("/accounts/login/", {"login": user.username, "password": "secret"})
    assert client.post("/accounts/reauthenticate/", {"password": "secret"}).status_code == 302
    assert get_user(client) == user


def test_a_request_only_queues_its_mail_and_stores_no_link(owner, no_worker, mailoutbox, mailed_path):
    ask_reset(owner.email)
    assert not mailoutbox
    [stored] = json.loads(serializers.serialize("json", AccountMail.objects.all()))
    assert (stored["fields"]["kind"], stored["fields"]["text"]) == ("reset", "")
    work()
    assert "password1" in Client().get(mailed_path(), follow=True).text
    assert len(mailoutbox) == 1 and not AccountMail.objects.exists()


def test_waiting_reset_is_dropped_once_the_address_is_no_longer_the_accounts(owner, no_worker, mailoutbox):
    ask_reset(owner.email)
    owner.emailaddress_set.update(email="new@example.org")
    work()
    assert not mailoutbox


def test_refused_link_is_not_retried_and_the_page_says_so(client, sign_up):
    with mock.patch.object(smtp, "send", return_value=smtp.Failure(smtp.Blame.REFUSED, "550 5.1.1")) as send:
        sign_up()
        work()
    assert send.call_count == 1
    assert "typing mistake" in client.get("/accounts/email/").text


@pytest.mark.parametrize("ending", ["", "@example.org"])
@pytest.mark.parametrize(
    ("page", "field"),
    [("login", "login"), ("signup", "username"), ("signup", "email"), ("password/reset", "email")],
)
def test_a_huge_name_is_an_error_on_the_form(client, db, page, field, ending):
    response = client.post(f"/accounts/{page}/", {"password": "x", field: "a" * 60_000 + ending})
    assert field in response.context["form"].errors


def test_a_huge_search_in_the_admin_is_a_bad_request(owner_client):
    User.objects.update(is_staff=True, is_superuser=True)
    statuses = [owner_client.get("/admin/accounts/user/", {"q": "a" * n}).status_code for n in (254, 60_000)]
    assert statuses == [200, 400]
