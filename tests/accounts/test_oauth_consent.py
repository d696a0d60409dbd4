"""Asking a person to let an app in."""

import html
import re

import pytest
from allauth.idp.oidc.models import Token
from django.test import Client

from tests.accounts.oauth import REDIRECT, answer, authorize_path, code_for, exchange, me, query


def test_page_names_the_app_its_owner_the_scopes_and_the_destination(owner_client, app):
    page = owner_client.get(authorize_path(app.pk))
    for words in ("Pocket &lt;b&gt;", ">east<", "hidden cards", "Play as you", ">app.example.org<"):
        assert words in page.text
    assert "webhooks" not in page.text
    assert not Token.objects.exists()


def test_visitor_logs_in_first_even_if_the_app_wants_silence(app):
    assert Client().get(authorize_path(app.pk, prompt="none")).url.startswith("/accounts/login/?next=")


def test_earlier_consent_is_asked_for_again(owner_client, app, granted):
    assert owner_client.get(authorize_path(app.pk, prompt="none")).status_code == 200


@pytest.mark.parametrize("scopes", [["read"], ["read", "play"]])
def test_app_gets_only_the_scopes_that_were_ticked(owner_client, app, scopes):
    granted = exchange(app, code_for(owner_client, app, scopes=scopes)).json()
    assert me(granted["access_token"]).json()["scopes"] == scopes


@pytest.mark.parametrize("scopes", [[], ["manage"], ["read\0"]])
def test_consent_needs_a_scope_that_was_asked_for(owner_client, app, scopes):
    assert answer(owner_client, authorize_path(app.pk), scopes).context["form"].errors
    assert not Token.objects.exists()


def test_app_that_names_no_scope_asks_to_read(owner_client, app):
    form = owner_client.get(authorize_path(app.pk, scope="")).context["form"]
    assert [scope for scope, _ in form.fields["scopes"].choices] == ["read"]


def test_refusal_is_passed_to_the_app(owner_client, app):
    back = answer(owner_client, authorize_path(app.pk), action="cancel")["Location"]
    assert query(back) == {"error": "access_denied", "state": "s 1"}
    assert not Token.objects.exists()


def test_consent_needs_the_csrf_token(owner, app):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    assert answer(browser, authorize_path(app.pk)).status_code == 403


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": ""}, "invalid_request"),
        ({"scope": "read openid"}, "invalid_scope"),
    ],
)
def test_faulty_request_is_explained_with_a_link_back(owner_client, app, changes, error):
    page = owner_client.get(authorize_path(app.pk, **changes))
    back = html.unescape(re.search(rf'href="({REDIRECT}[^"]+)"', page.text)[1])
    assert (page.status_code, query(back)["error"], query(back)["state"]) == (400, error, "s 1")


@pytest.mark.parametrize(
    "changes",
    [
        *({"client_id": text} for text in ("", "unknown", "\0")),
        *({"redirect_uri": REDIRECT + more} for more in ("/more", "?next=x", "#x")),
        *({"redirect_uri": uri} for uri in ("", "https://x@app.example.org/done", "http://[/done")),
        *({"redirect_uri": f"http://127.0.0.1:{rest}/done"} for rest in ("1@example.org", "1.example.org")),
        {"state": "x" * 1001},
    ],
)
def test_unknown_app_or_address_gets_no_way_back(owner_client, app, changes):
    page = owner_client.get(authorize_path(app.pk, **changes))
    assert page.status_code == 400
    assert "Go back" not in page.text


@pytest.mark.parametrize(
    "uri",
    ["http://127.0.0.1:5123/done", "http://[::1]/", "http://localhost:3000/?a=b", "org.example.app:/done"],
)
def test_native_app_is_answered_and_the_policy_allows_it(owner_client, app, uri):
    app.set_redirect_uris([uri.replace(":5123", "")])
    app.save()
    path = authorize_path(app.pk, redirect_uri=uri)
    policy = re.search(r"form-action ([^;]+)", owner_client.get(path)["Content-Security-Policy"])[1]
    assert f"{uri.partition(':')[0]}:" in policy.split()
    back = answer(owner_client, path)["Location"]
    assert back.startswith(uri)
    assert exchange(app, query(back)["code"], redirect_uri=uri).status_code == 200
