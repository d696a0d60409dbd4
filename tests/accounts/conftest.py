"""The cast of the account tests."""

import re

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from accounts.oauth import apps
from tests.accounts import oauth


@pytest.fixture
def password():
    return "nine tall towers"


@pytest.fixture
def owner(db, password):
    user = User.objects.create_user("Owner", "owner@example.org", password)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


@pytest.fixture
def owner_client(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def sign_up(db, client, password):
    def post(**changes):
        fields = {"username": "north", "email": "north@example.org", "password1": password}
        return client.post("/accounts/signup/", fields | changes)

    return post


@pytest.fixture
def mailed_path(settings, mailoutbox):
    """The path of the link in the latest mail, which must start at the site's own address."""
    settings.KINGPOST_SITE_URL = "https://games.example.org"
    return lambda: re.search(r"^https://games\.example\.org(/\S+)$", mailoutbox[-1].body, re.MULTILINE)[1]


@pytest.fixture
def app(east):
    """A public app, registered by someone other than the owner of the account."""
    return apps.register(east, "Pocket <b>Board</b>", "public", [oauth.REDIRECT, "http://127.0.0.1/done"])[0]


@pytest.fixture
def granted(owner_client, app):
    return oauth.exchange(app, oauth.code_for(owner_client, app)).json()
