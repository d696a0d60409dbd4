"""API tokens and their settings page."""

import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import tokens
from accounts.models import Token, User

PAGE = "/accounts/settings/tokens/"
FIELDS = {"name": "phone", "scopes": ["play", "read"], "days": "30"}


def test_only_the_hash_is_stored(owner):
    token, secret = tokens.issue(owner, "phone")
    assert token.digest == hashlib.sha256(secret.encode()).hexdigest()
    assert secret not in str(Token.objects.values().get())


def test_use_is_written_once_a_minute_and_otherwise_costs_one_query(owner, django_assert_num_queries):
    _, secret = tokens.issue(owner, "phone")
    first = tokens.authenticate(secret).last_used_at
    with django_assert_num_queries(1):
        assert tokens.authenticate(secret).user == owner
    Token.objects.update(last_used_at=first - timedelta(minutes=2))
    tokens.authenticate(secret)
    assert Token.objects.get().last_used_at >= first


@pytest.mark.parametrize("text", ["", "\0", "\ud800", "kp_" + "0" * 64])
def test_other_text_is_no_token(owner, text):
    tokens.issue(owner, "phone")
    assert tokens.authenticate(text) is None


def test_expired_token_is_refused(owner):
    _, secret = tokens.issue(owner, "phone", expires_at=timezone.now())
    assert tokens.authenticate(secret) is None


def test_inactive_users_token_is_refused(owner):
    _, secret = tokens.issue(owner, "phone")
    User.objects.update(is_active=False)
    assert tokens.authenticate(secret) is None


def test_page_shows_a_new_secret_once(owner_client):
    response = owner_client.post(PAGE, FIELDS)
    secret = response.context["secret"]
    token = tokens.authenticate(secret)
    assert secret in response.text
    assert "no-store" in response["Cache-Control"]
    assert token.scopes == ["read", "play"]
    assert (token.expires_at - timezone.now()).days == 29
    assert secret not in owner_client.get(PAGE).text


def test_reloading_makes_no_second_token(owner_client):
    owner_client.post(PAGE, FIELDS)
    assert "already have" in owner_client.post(PAGE, FIELDS).text
    assert Token.objects.count() == 1


@pytest.mark.parametrize(
    "change",
    [
        {"name": ""},
        {"name": "a\0"},
        {"name": "a\nb"},
        {"name": "a" * 61},
        {"scopes": []},
        {"scopes": ["all"]},
        {"days": "-1"},
    ],
)
def test_bad_form_makes_no_token(owner_client, change):
    assert owner_client.post(PAGE, FIELDS | change).context["form"].errors.keys() == change.keys()
    assert not Token.objects.exists()


def test_number_of_tokens_is_limited(owner_client, owner, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    tokens.issue(owner, "first")
    assert "Revoke one first" in owner_client.post(PAGE, FIELDS).text
    assert Token.objects.count() == 1


def test_only_its_owners_post_revokes_a_token(client, owner):
    token, secret = tokens.issue(owner, "phone")
    revoke = f"{PAGE}{token.pk}/revoke/"
    client.force_login(User.objects.create_user("stranger"))
    client.post(revoke)
    client.force_login(owner)
    client.get(revoke)
    client.post(f"{PAGE}{10**30}/revoke/")
    assert tokens.authenticate(secret) == token
    client.post(revoke)
    assert tokens.authenticate(secret) is None
