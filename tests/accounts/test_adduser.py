"""The operator's command for making an account."""

import pytest
from django.core.management import CommandError, call_command

from accounts import tokens
from accounts.addresses import verified_address
from accounts.models import User


def test_account_is_verified_and_the_last_line_is_a_full_token(db, capsys):
    call_command("adduser", "north", "North@example.org", "--token")
    *advice, secret = capsys.readouterr().out.splitlines()
    token = tokens.authenticate(secret)
    assert token.scopes == ["read", "play", "manage"]
    assert verified_address(token.user) == "north@example.org"
    assert not token.user.has_usable_password()
    assert "/accounts/password/reset/" in " ".join(advice)


def test_password_can_be_given(db, password):
    call_command("adduser", "north", "north@example.org", "--password", password)
    assert User.objects.get().check_password(password)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["0WNER", "north@example.org"], "name is taken"),
        (["admin", "north@example.org"], "reserved"),
        (["no\udcffrth", "north@example.org"], "letters"),
        (["north", "north"], "valid email"),
        (["north", "north@exa\udcffmple.org"], "valid email"),
        (["north", "OWNER@example.org"], "already has that address"),
        (["north", "north@example.org", "--password", "short"], "too short"),
    ],
)
def test_refusal_names_its_cause(owner, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("adduser", *arguments)
    assert User.objects.get() == owner
