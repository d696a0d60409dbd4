"""Logging a terminal program in by the device flow."""

import pytest
from django.test import Client
from oauthlib.oauth2 import DeviceClient

from accounts import bots, tokens
from accounts.oauth import devices
from tests.accounts.oauth import FORM, post

PAGE = "/accounts/oauth/device/"


@pytest.fixture
def asked(db, wait):
    return post("device/code", {"client_id": "my-client", "scope": "read play"}).json()


def poll(asked, client_id="my-client"):
    body = DeviceClient(client_id).prepare_request_body(asked["device_code"], include_client_id=True)
    return Client().post("/accounts/oauth/token/", body, FORM).json()


def allow(browser, asked, account, **changes):
    answer = {"action": "allow", "account": account.pk, "scopes": ["read", "play"]} | changes
    return browser.post(asked["verification_uri_complete"], answer)


def test_an_approved_code_gives_one_token_with_the_scopes_left_ticked(asked, owner_client, owner):
    assert "my-client" in owner_client.get(asked["verification_uri_complete"]).text
    assert poll(asked)["error"] == "authorization_pending"
    assert "is logged in" in allow(owner_client, asked, owner, scopes=["read"]).text
    granted = poll(asked)
    token = tokens.authenticate(granted["access_token"])
    assert (token.user, token.name, token.scopes, granted["scope"]) == (owner, "my-client", ["read"], "read")
    assert poll(asked)["error"] == "invalid_grant"
    assert post("revoke", {"token": granted["access_token"]}).status_code == 200
    assert not owner.tokens.exists()


def test_it_may_act_as_my_bot_account_and_nobody_elses(asked, owner_client, owner, east):
    for foreign in (east, bots.create(east, "theirs")):
        assert "is logged in" not in allow(owner_client, asked, foreign).text
    assert "is logged in" not in allow(owner_client, asked, owner, scopes=["manage"]).text
    mine = bots.create(owner, "mine")
    allow(owner_client, asked, mine)
    assert tokens.authenticate(poll(asked)["access_token"]).user == mine


def test_a_refusal_is_final(asked, owner_client, owner):
    allow(owner_client, asked, owner, action="refuse")
    assert "No program is waiting" in allow(owner_client, asked, owner).text
    assert poll(asked)["error"] == "access_denied"


def test_a_hasty_poll_is_told_to_slow_down(asked, wait):
    assert [poll(asked)["error"] for _ in range(2)] == ["authorization_pending", "slow_down"]
    wait(seconds=asked["interval"])
    assert poll(asked)["error"] == "authorization_pending"


def test_a_code_runs_out(asked, owner_client, owner, wait):
    wait(seconds=asked["expires_in"] + 1)
    assert "No program is waiting" in allow(owner_client, asked, owner).text
    assert poll(asked)["error"] == "expired_token"


def test_the_shown_code_is_not_enough_to_collect_the_token(asked, owner_client, owner):
    allow(owner_client, asked, owner)
    assert poll({"device_code": asked["user_code"]})["error"] == "invalid_grant"
    assert poll(asked, "another")["error"] == "invalid_grant"


def test_an_account_suspended_since_it_answered_gives_no_token(asked, owner_client, owner):
    allow(owner_client, asked, owner)
    owner.is_active = False
    owner.save()
    assert poll(asked)["error"] == "access_denied"


def test_a_full_account_is_told_on_the_page(asked, owner_client, owner, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 0)
    assert tokens.FULL in allow(owner_client, asked, owner).text


@pytest.mark.parametrize("dash", ["", " ", " \N{EN DASH} "])
def test_a_code_may_be_typed_in_any_case_and_spacing(asked, owner_client, dash):
    typed = f" {asked['user_code'].lower().replace('-', dash)} "
    assert "Let this program in?" in owner_client.get(PAGE, {"code": typed}).text


def test_the_page_needs_a_login_and_limits_tries(asked, owner_client):
    assert Client().get(asked["verification_uri_complete"]).status_code == 302
    statuses = [owner_client.get(PAGE, {"code": "BBBB-BBBB"}).status_code for _ in range(21)]
    assert statuses == [200] * 20 + [429]


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({}, "invalid_request"),
        ({"client_id": "<b>"}, "invalid_request"),
        ({"client_id": "mine", "scope": "openid"}, "invalid_scope"),
    ],
)
def test_a_bad_request_for_a_code_is_named(db, fields, error):
    assert post("device/code", fields).json()["error"] == error


def test_a_library_can_look_the_endpoints_up(client, db):
    facts = client.get("/.well-known/oauth-authorization-server").json()
    assert devices.GRANT in facts["grant_types_supported"]
    assert "user_code" in client.post(facts["device_authorization_endpoint"], "client_id=x", FORM).json()
