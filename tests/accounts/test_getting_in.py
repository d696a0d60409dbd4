"""Signing up, logging in and passwords."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import names
from accounts.models import User
from accounts.models.user import UserManager


def test_sign_up_logs_in_and_leads_on_to_the_invitation(sign_up, client):
    assert sign_up(next="/join/abc/").url == "/join/abc/"
    assert get_user(client).username == "north"


def test_every_way_from_login_to_sign_up_keeps_the_destination(db, client):
    page = client.get("/accounts/login/?next=/join/abc/").text
    assert (
        page.count('href="/accounts/signup/')
        == page.count('href="/accounts/signup/?next=%2Fjoin%2Fabc%2F')
        == 2
    )
    assert 'name="next" value="/join/abc/"' in client.get("/accounts/signup/?next=/join/abc/").text


@pytest.mark.parametrize(
    "destination",
    ["https://example.org/", "//example.org", "http://[", "word", "/a\nb", "/\0", "/" + "a" * 1000],
)
def test_bad_destination_leads_home(sign_up, destination):
    assert sign_up(next=destination).url == "/"


@pytest.mark.parametrize(
    ("guess", "zone"), [("Asia/Tokyo", "Asia/Tokyo"), ("", "UTC"), ("Mars/Base", "UTC"), ("\0", "UTC")]
)
def test_sign_up_takes_the_browsers_zone_if_it_is_one(sign_up, guess, zone):
    sign_up(time_zone=guess)
    assert User.objects.get().zone.key == zone


@pytest.mark.parametrize(
    "address",
    [
        "",
        "a\0@example.org",
        "a@example.org\nBcc: b",
        '"\x01"@example.org',
        "a" * 250 + "@example.org",
        "OWNER@example.org",
    ],
)
def test_sign_up_refuses_a_bad_or_taken_address(owner, sign_up, address):
    assert "email" in sign_up(email=address).context["form"].errors
    assert User.objects.get() == owner


def test_losing_a_race_for_a_name_is_a_form_error(owner, sign_up, monkeypatch):
    monkeypatch.setattr(UserManager, "has_look_alike", lambda *_: False)
    assert sign_up(username="0wner").context["form"].errors == {"username": [names.TAKEN]}


def test_a_club_can_sign_up_from_one_address(db, password):
    for number in range(30):
        fields = {
            "username": f"member{number}",
            "email": f"member{number}@example.org",
            "password1": password,
        }
        Client().post("/accounts/signup/", fields)
    assert User.objects.count() == 30


@pytest.mark.parametrize("login", ["Owner", " oWNER ", " Owner@Example.ORG "])
def test_login_by_name_or_address_ignores_case_and_spaces(client, owner, password, login):
    client.post("/accounts/login/", {"login": login, "password": password})
    assert get_user(client) == owner


@pytest.mark.parametrize(
    "change", [{"password": "wrong"}, {"password": "\0"}, {"login": "a\0"}, {"login": "a\n" * 999}]
)
def test_bad_login_is_refused(client, owner, password, change):
    response = client.post("/accounts/login/", {"login": "owner", "password": password} | change)
    assert response.context["form"].errors
    assert get_user(client).is_anonymous


def test_only_a_post_logs_out(owner_client, owner):
    owner_client.get("/accounts/logout/")
    assert get_user(owner_client) == owner
    owner_client.post("/accounts/logout/")
    assert get_user(owner_client).is_anonymous


def test_reset_link_sets_a_password_once(client, owner, mailed_path):
    owner.set_unusable_password()
    owner.save()
    client.post("/accounts/password/reset/", {"email": "Owner@example.org"})
    link = mailed_path()
    client.post(client.get(link).url, {"password1": "a new secret", "password2": "a new secret"})
    assert get_user(client).check_password("a new secret")
    assert "has been used" in Client().get(link, follow=True).text


def test_reset_mails_no_stranger_and_floods_nobody(client, owner, mailoutbox):
    for address in ["stranger@example.org"] + [owner.email] * 4:
        response = client.post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [[owner.email]] * 3
    assert response.status_code == 429
    assert "Too many tries" in response.text


def test_password_can_be_changed(owner_client, password):
    fields = {"oldpassword": password, "password1": "a new secret", "password2": "a new secret"}
    owner_client.post("/accounts/password/change/", fields)
    assert get_user(owner_client).check_password("a new secret")
