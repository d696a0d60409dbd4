"""An app's tokens: getting, using, refreshing and losing them."""

import base64
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from allauth.idp.oidc.models import Token
from django.db import connection
from django.test import Client

from accounts import credentials
from accounts.models import User
from accounts.oauth import apps, grants
from config.settings.accounts import PASSWORD_HASHERS
from tests.accounts.oauth import REDIRECT, code_for, exchange, me, post, refresh


def failure(response):
    return response.status_code, response.json()["error"]


def test_access_token_acts_as_the_person_within_its_scopes(granted):
    assert me(granted["access_token"]).json()["username"] == "Owner"
    headers = {"Authorization": f"Bearer {granted['access_token']}"}
    assert Client().patch("/api/v1/me/", {}, "application/json", headers=headers).status_code == 403
    assert me(granted["refresh_token"]).status_code == 401


def test_access_token_costs_one_query(granted, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert credentials.authenticate(granted["access_token"]).user.username == "Owner"


@pytest.mark.parametrize(
    "changes",
    [
        *({"code_verifier": text} for text in ("", "w" * 43, "é")),
        *({"client_id": text} for text in ("", "unknown", "\0")),
        *({"code": text} for text in ("", "unknown", "\0")),
        {"redirect_uri": "http://127.0.0.1/done"},
        {"redirect_uri": "http://["},
        {"headers": {"Authorization": "Basic AAA6AA=="}},
        {"headers": {"Authorization": "Basic é"}},
    ],
)
def test_code_is_useless_without_everything_that_goes_with_it(owner_client, app, changes):
    assert failure(exchange(app, code_for(owner_client, app), **changes))[0] in (400, 401)
    assert not grants.given_by(User.objects.named("owner"))


def test_code_works_once(owner_client, app):
    code = code_for(owner_client, app)
    assert exchange(app, code).status_code == 200
    assert failure(exchange(app, code)) == (400, "invalid_grant")


@pytest.mark.parametrize("grant", ["password", "client_credentials", "implicit"])
def test_other_grants_are_refused(app, grant):
    assert failure(post("token", {"grant_type": grant, "client_id": app.pk})) == (
        400,
        "unsupported_grant_type",
    )


def test_confidential_app_needs_its_latest_secret(owner_client, east, settings):
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, *PASSWORD_HASHERS]
    app, old = apps.register(east, "Server", "confidential", [REDIRECT])
    secret, code = apps.renew_secret(app), code_for(owner_client, app)
    assert secret not in app.secret
    for wrong in ("", old):
        assert failure(exchange(app, code, client_secret=wrong)) == (401, "invalid_client")
    basic = {"Authorization": f"Basic {base64.b64encode(f'{app.pk}:{secret}'.encode()).decode()}"}
    granted = exchange(app, code, headers=basic, client_id="").json()
    assert refresh(app, granted, client_secret=secret).status_code == 200


def test_expired_access_is_renewed_once_by_each_refresh_token(app, granted, time_machine):
    time_machine.move_to(Token.objects.latest("created_at").created_at + timedelta(minutes=61))
    assert me(granted["access_token"]).status_code == 401
    assert me(refresh(app, granted).json()["access_token"]).status_code == 200
    assert failure(refresh(app, granted)) == (400, "invalid_grant")
    assert not Token.objects.expired().exists()


def test_refresh_cannot_widen_the_scopes(app, granted):
    assert failure(refresh(app, granted, scope="read manage")) == (400, "invalid_scope")


@pytest.mark.parametrize("how", ["person", "app", "deletion", "password", "app's owner closed", "closed"])
def test_access_and_refresh_end_at_once(owner_client, owner, app, granted, how):
    assert [grant.app for grant in owner_client.get("/accounts/settings/apps/").context["grants"]] == [app]
    if how == "person":
        owner_client.post(f"/accounts/settings/apps/{app.pk}/revoke/")
    elif how == "app":
        assert post("revoke", {"client_id": app.pk, "token": granted["refresh_token"]}).status_code == 200
    elif how == "deletion":
        owner_client.force_login(app.owner)
        owner_client.post(f"/accounts/settings/apps/{app.pk}/delete/")
    elif how == "password":
        User.objects.filter(pk=owner.pk).update(password="changed")
    else:
        User.objects.filter(pk=owner.pk if how == "closed" else app.owner_id).update(is_active=False)
    assert me(granted["access_token"]).status_code == 401
    assert failure(refresh(app, granted)) == (400, "invalid_grant")
    assert not grants.given_by(owner)


def test_revoking_leaves_other_people_alone(client, stranger, app, granted):
    client.force_login(stranger)
    client.post(f"/accounts/settings/apps/{app.pk}/revoke/")
    assert me(granted["access_token"]).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_refresh_that_races_a_revocation_does_not_survive(owner_client, owner, app):
    def alone(action, *args):
        try:
            return action(*args)
        finally:
            connection.close()

    for _ in range(3):
        granted = exchange(app, code_for(owner_client, app)).json()
        with ThreadPoolExecutor() as pool:
            racers = [pool.submit(alone, refresh, app, granted) for _ in range(2)]
            pool.submit(alone, grants.revoke, owner, app.pk).result()
        assert sorted(racer.result().status_code for racer in racers) in ([200, 400], [400, 400])
        assert not Token.objects.exists()


def test_any_origin_may_read_answers_and_errors_but_not_with_cookies(owner_client, app):
    good = exchange(app, code_for(owner_client, app), headers={"Origin": "https://app.example.org"})
    for response in (good, exchange(app, "unknown"), Client().options("/accounts/oauth/token/")):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response


def test_token_endpoint_has_a_limit(app, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"oauth_token": "2/m/ip"}
    assert [exchange(app, "unknown").status_code for _ in range(3)] == [400, 400, 429]
