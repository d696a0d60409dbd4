"""Which usernames can exist together, and finding one."""

import unicodedata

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


@pytest.mark.parametrize(
    "name",
    [
        *("n", "n" * 31, "no rth", "a\nb", "a\0b", "a@b", "Adm1n", "BOT", "Ádmín"),
        # Another alphabet, a letter that looks like punctuation, stacked accents, and an invisible character.
        *("n\u043erth", "a\u01c0b", "ab\u0301\u0301", "a\u200db", "a\u00d7b"),
    ],
)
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


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    "name", ["Zoë", "Łukasz", "Søren", "Nguyễn", "I\u015f\u0131k", "Þóra", "Straße", "é" * 30]
)
def test_an_accented_name_signs_up_however_it_is_encoded(sign_up, name):
    sign_up(username=decomposed(name))
    user = User.objects.get()
    assert user.username == name
    for typed in (name, decomposed(name), name.upper(), f" {name.lower()} "):
        assert User.objects.named(typed) == user


@pytest.mark.parametrize(
    ("first", "twin"),
    [
        ("Zoe", "Zoë"),
        ("Zoë", "zoe"),
        ("Émile", "émile"),
        ("José", "Josè"),
        ("Soren", "Søren"),
        ("bill", "b\u0131łl"),
    ],
)
def test_accents_do_not_make_a_name_different(first, twin):
    User.objects.create(username=first)
    assert User.objects.has_look_alike(twin) and User.objects.has_look_alike(decomposed(twin))
    with pytest.raises(IntegrityError):
        User.objects.create(username=twin)


def test_a_changed_name_is_checked_as_it_now_is():
    user = User.objects.create(username="Zoë")
    user.username = "Renée"
    user.save(update_fields=["username"])
    assert User.objects.has_look_alike("renee") and not User.objects.has_look_alike("zoe")


def test_accents_may_be_left_out_but_not_added(owner):
    zoe = User.objects.create(username="Zoë")
    assert (User.objects.named("zoe"), User.objects.named("öwner")) == (zoe, None)


@pytest.mark.parametrize("typed", ["Émile", "éMILE", decomposed("Émile"), "emile"])
def test_an_accented_name_logs_in(client, typed):
    User.objects.create_user("Émile", password="a long way round")
    assert client.post("/accounts/login/", {"login": typed, "password": "a long way round"}).url == "/"
