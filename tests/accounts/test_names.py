"""Which usernames can exist together, and finding one."""

import pytest
from django.db import IntegrityError

from accounts import names
from accounts.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("twin", ["bill_o", "BILL_O", "bi11_o", "biII_o", "bill-o", "bill_0"])
def test_database_refuses_a_look_alike(twin):
    User.objects.create(username="Bill_o")
    assert User.objects.has_look_alike(twin)
    with pytest.raises(IntegrityError):
        User.objects.create(username=twin)


def test_ordinary_names_can_exist_together():
    for name in ("north", "south", "user1", "user2", "user10", "user11", "p1", "p2", "bot_owner", "x" * 30):
        names.validate_username(name)
        assert not User.objects.has_look_alike(name)
        User.objects.create(username=name)


@pytest.mark.parametrize("name", ["n", "n" * 31, "no rth", "nörth", "a\nb", "a\0b", "a@b", "Adm1n", "BOT"])
def test_sign_up_refuses_a_bad_name(sign_up, name):
    assert "username" in sign_up(username=name).context["form"].errors
    assert not User.objects.exists()


def test_named_ignores_case_and_stray_spaces(owner):
    assert User.objects.named("  oWNER\n") == owner


@pytest.mark.parametrize("text", ["", "0wner", "own\0er", "\ud800", "%", pytest.param("o" * 9999, id="long")])
def test_named_finds_nobody_for_other_text(owner, text):
    assert User.objects.named(text) is None


def test_named_skips_an_inactive_user(owner):
    User.objects.update(is_active=False)
    assert User.objects.named("owner") is None
