"""Closed and invitation-only sites."""

from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from accounts import signup
from accounts.models import SignupLink, User

PAGE = "/accounts/settings/sign-up-links/"


@pytest.fixture(autouse=True)
def by_invitation(settings):
    settings.KINGPOST_SIGNUP = "invite"


@pytest.fixture
def link(owner):
    return f"/accounts/join/{signup.make_link(owner).code}/"


@pytest.mark.parametrize(("mode", "words"), [("closed", "is closed"), ("invite", "is by invitation")])
def test_stranger_is_told_why_they_cannot_sign_up(sign_up, settings, mailoutbox, mode, words):
    settings.KINGPOST_SIGNUP = mode
    assert words in sign_up().text
    assert not User.objects.exists()
    assert not mailoutbox


def test_link_admits_one_person_and_survives_a_look_and_a_mistake(client, sign_up, link):
    Client().get(link)
    client.get(link)
    sign_up(password1="short")
    sign_up()
    assert SignupLink.objects.get().used_by.username == "north"
    User.objects.named("north").delete()
    assert "no longer works" in Client().get(link).text


def test_loser_of_a_race_for_a_link_gets_no_account(client, sign_up, link, monkeypatch):
    client.get(link)
    monkeypatch.setattr(signup, "is_open", lambda request: True)
    SignupLink.objects.update(used_at=timezone.now())
    assert sign_up().status_code == 409
    assert User.objects.named("north") is None


@pytest.mark.parametrize("why", ["expired", "withdrawn", "maker closed", "site closed"])
def test_link_stops_working(client, sign_up, owner, link, settings, why):
    client.get(link)
    if why == "expired":
        SignupLink.objects.update(expires_at=timezone.now())
    elif why == "withdrawn":
        maker = Client()
        maker.force_login(owner)
        maker.post(f"{PAGE}{SignupLink.objects.get().pk}/withdraw/")
    elif why == "maker closed":
        User.objects.update(is_active=False)
    else:
        settings.KINGPOST_SIGNUP = "closed"
    assert "account/signup_closed.html" in [template.name for template in sign_up().templates]


def test_link_does_not_open_the_site_to_guests(client, rf, link):
    client.get(link)
    request = rf.post("/")
    request.session, request.resolver_match = client.session, resolve("/")
    assert not signup.is_open(request)


def test_allowance_counts_open_and_lately_used_links(owner_client, settings, mailoutbox):
    settings.KINGPOST_SIGNUP_LINKS = 1
    owner_client.post(PAGE)
    assert "no links left. Withdraw" in owner_client.post(PAGE, follow=True).text
    SignupLink.objects.update(used_at=timezone.now())
    owner_client.post(f"{PAGE}{SignupLink.objects.get().pk}/withdraw/")
    assert owner_client.get(PAGE).context["left"] == 0
    SignupLink.objects.update(used_at=timezone.now() - timedelta(days=31))
    assert owner_client.get(PAGE).context["left"] == 1
    assert not mailoutbox


def test_operator_makes_links_by_command(client, sign_up):
    with pytest.raises(CommandError, match="--days"):
        call_command("signuplink", days=10**30)
    call_command("signuplink", count=2, stdout=(printed := StringIO()))
    client.get(urlsplit(printed.getvalue().splitlines()[1]).path)
    assert sign_up().status_code == 302


@pytest.mark.parametrize("code", ["%00", "f" * 32])
def test_made_up_link_is_explained(client, db, code):
    assert "no longer works" in client.get(f"/accounts/join/{code}/").text
