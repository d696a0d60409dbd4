"""Registering apps."""

import pytest
from allauth.idp.oidc.models import Client as App
from django.core.exceptions import ValidationError

from accounts.oauth import apps, redirects
from tests.accounts.oauth import REDIRECT


def register(browser, **changes):
    fields = {"name": "Pocket", "kind": "public", "redirect_uris": REDIRECT}
    return browser.post("/accounts/settings/apps/new/", fields | changes)


def test_secret_is_shown_once_and_a_reload_makes_no_second_app(owner_client):
    secret = register(owner_client, kind="confidential").context["secret"]
    assert register(owner_client, kind="confidential").context["form"].errors
    assert secret not in owner_client.get(f"/accounts/settings/apps/{App.objects.get().pk}/").text


def test_owner_changes_name_and_addresses(owner_client):
    page = register(owner_client).url
    owner_client.post(page, {"name": "Pocket 2", "redirect_uris": f" {REDIRECT}2\r\n\r\nhttp://[::1]/"})
    app = App.objects.get()
    assert (app.name, app.get_redirect_uris()) == ("Pocket 2", [f"{REDIRECT}2", "http://[::1]/"])


@pytest.mark.parametrize(
    "uri",
    [
        *("http://example.org/", "http://127.0.0.1.example.org/", "http://localhost@example.org/", "/done"),
        *("javascript:alert(1)", "data:text/html,x", "file:///x", "https://*.example.org/", "https://é.org/"),
        *(REDIRECT + end for end in ("#x", " x", "\\", "%", "x" * 300, ";x")),
        *("https://example.org:99999/", "org.example.app://[/"),
    ],
)
def test_unsafe_redirect_is_refused(uri):
    with pytest.raises(ValidationError):
        redirects.validate(uri)


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "right\u202eleft"},
        {"kind": "trusted"},
        {"redirect_uris": "http://example.org/"},
        {"redirect_uris": "\n".join(f"{REDIRECT}{number}" for number in range(11))},
    ],
)
def test_bad_field_is_named(owner_client, changes):
    assert register(owner_client, **changes).context["form"].errors.keys() == changes.keys()


def test_apps_are_limited(owner_client, monkeypatch):
    monkeypatch.setattr(apps, "MAX_APPS", 1)
    register(owner_client)
    assert "Delete one first" in register(owner_client, name="Second").text


@pytest.mark.parametrize("action", ["", "secret/", "delete/"])
def test_only_its_owner_manages_an_app(owner_client, app, action):
    assert owner_client.post(f"/accounts/settings/apps/{app.pk}/{action}").status_code == 404
