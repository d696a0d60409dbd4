"""What common OAuth libraries and development servers send."""

from base64 import b64encode
from importlib import import_module
from unittest import mock

import pytest
from allauth.idp.oidc.models import Client
from django.apps import apps as installed

from accounts.oauth import apps
from tests.accounts.oauth import REDIRECT, answer, authorize_path, code_for, exchange, me, post, query


def basic(client_id):
    return {"Authorization": f"Basic {b64encode(f'{client_id}:'.encode()).decode()}"}


def gets_access_through(browser, app, uri):
    back = answer(browser, authorize_path(app.pk, redirect_uri=uri))["Location"]
    assert back.startswith(f"{uri}?")
    return "access_token" in exchange(app, query(back)["code"], redirect_uri=uri).json()


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]"])
@pytest.mark.parametrize("port", [":3000", ":3001", ""])
def test_loopback_app_may_use_another_port(owner_client, host, port):
    fields = {"name": "Pocket", "kind": "public", "redirect_uris": f"http://{host}:3000/x"}
    owner_client.post("/accounts/settings/apps/new/", fields)
    assert gets_access_through(owner_client, Client.objects.get(), f"http://{host}{port}/x")


def test_so_may_one_registered_before_the_upgrade(owner_client, app):
    app.set_redirect_uris([f"{REDIRECT}?to=http://localhost:1", "http://localhost:3000/x"])
    app.save()
    import_module("accounts.migrations.0003_localhost_on_any_port").drop_ports(installed, None)
    assert gets_access_through(owner_client, app, "http://localhost:3001/x")
    assert Client.objects.get().get_redirect_uris()[0] == f"{REDIRECT}?to=http://localhost:1"


@pytest.mark.parametrize("in_body_too", [False, True])
def test_public_app_may_send_basic_with_an_empty_secret(owner_client, app, in_body_too):
    named, headers = {"client_id": app.pk if in_body_too else ""}, basic(app.pk)
    first = exchange(app, code_for(owner_client, app), headers=headers, **named).json()
    fields = {"grant_type": "refresh_token", "refresh_token": first["refresh_token"]}
    secret = post("token", fields | named, **headers).json()["access_token"]
    assert me(secret).status_code == 200
    assert post("revoke", {"token": secret} | named, **headers).status_code == 200
    assert me(secret).status_code == 401


def test_confidential_app_may_not(owner_client, east):
    app, _ = apps.register(east, "Server", "confidential", [REDIRECT])
    assert exchange(app, code_for(owner_client, app), headers=basic(app.pk), client_id="").status_code == 401


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_secret_sent_for_a_public_app_is_refused_without_a_slow_hash(app, settings, upgraded):
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, "accounts.oauth.hashers.AppSecretHasher"]
    if upgraded:
        Client.objects.update(secret="!")
        import_module("accounts.migrations.0004_public_app_secret").mark_public_apps(installed, None)
    with mock.patch("django.contrib.auth.hashers.make_password") as slow_hash:
        assert post("revoke", {"token": "x", "client_id": app.pk, "client_secret": "none"}).status_code == 401
    assert not slow_hash.called
