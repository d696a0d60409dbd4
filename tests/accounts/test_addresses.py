"""Verifying and changing an address, with and without a mail server."""

import socket
from contextlib import contextmanager

import pytest
from django.contrib.auth import get_user
from django.test import override_settings

from accounts.addresses import verified_address
from accounts.models import User

BANNER = "verify your address"


@contextmanager
def mail_server_down():
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        with override_settings(
            EMAIL_BACKEND="django.core.mail.backends.smtp.EmailBackend",
            EMAIL_HOST="127.0.0.1",
            EMAIL_PORT=never_listening.getsockname()[1],
        ):
            yield


def ask(client, action, address):
    return client.post(
        "/accounts/email/", {action: "", "email": address, "password": "nine tall towers"}, follow=True
    )


def test_address_is_verified_by_a_post_and_not_by_opening_the_link(client, sign_up, mailed_path):
    sign_up()
    client.get(mailed_path())
    assert verified_address(User.objects.get()) is None
    assert BANNER in client.get("/accounts/settings/").text
    client.post(mailed_path())
    assert verified_address(User.objects.get()) == "north@example.org"
    assert BANNER not in client.get("/accounts/settings/").text


def test_opening_anothers_link_logs_nobody_out(client, owner, sign_up, mailed_path):
    sign_up()
    client.force_login(owner)
    client.get(mailed_path())
    assert get_user(client) == owner


def test_old_address_serves_until_the_new_one_is_verified(owner_client, owner, mailed_path):
    ask(owner_client, "action_add", "new@example.org")
    assert verified_address(owner) == "owner@example.org"
    owner_client.post(mailed_path())
    assert verified_address(owner) == User.objects.get().email == "new@example.org"


def test_mistyped_address_can_be_replaced_and_its_link_dies(client, sign_up, mailed_path):
    sign_up(email="nroth@example.org")
    mistaken = mailed_path()
    ask(client, "action_add", "north@example.org")
    client.post(mistaken)
    assert verified_address(User.objects.get()) is None
    client.post(mailed_path())
    assert verified_address(User.objects.get()) == "north@example.org"


def test_inactive_user_gets_no_mail(owner):
    owner.is_active = False
    assert verified_address(owner) is None


def test_resending_too_soon_says_so(client, sign_up, mailoutbox):
    sign_up()
    assert "not long ago" in ask(client, "action_send", "north@example.org").text
    assert len(mailoutbox) == 1


def test_sign_up_survives_a_dead_mail_server_and_the_link_follows(client, sign_up, mailoutbox, wait):
    with mail_server_down():
        sign_up()
    assert "will keep trying" in client.get("/accounts/email/").text
    wait(minutes=2)
    wait(hours=1)
    assert [mail.to for mail in mailoutbox] == [["north@example.org"]]
    assert "could not send" not in client.get("/accounts/email/").text


def test_resets_asked_for_in_an_outage_become_one_mail(client, owner, mailoutbox, wait):
    with mail_server_down():
        for _ in range(3):
            client.post("/accounts/password/reset/", {"email": owner.email})
    wait(minutes=2)
    assert [mail.to for mail in mailoutbox] == [[owner.email]]


@pytest.mark.parametrize("action", ["action_add", "action_send", "action_remove", "action_primary"])
@pytest.mark.parametrize("address", ["a\0@example.org", "a" * 250 + "@example.org"], ids=["nul", "long"])
def test_bad_address_changes_nothing(owner_client, owner, action, address):
    assert ask(owner_client, action, address).status_code == 200
    assert owner.emailaddress_set.get().email == owner.email
