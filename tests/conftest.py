"""The cast of every test: north and south are partners, east opposes them, and the stranger has no seat."""

import pytest

from tests.cast import make_user

pytest_plugins = ["tests.harness.fixtures"]


@pytest.fixture(autouse=True)
def fresh_process_state(monkeypatch):
    from django.core.cache import cache

    from games.services import wake

    cache.clear()
    monkeypatch.setattr(wake, "_resting_until", 0.0)


@pytest.fixture
def north(db):
    return make_user("north")


@pytest.fixture
def east(db):
    return make_user("east")


@pytest.fixture
def south(db):
    return make_user("south")


@pytest.fixture
def west(db):
    return make_user("west")


@pytest.fixture
def stranger(db):
    return make_user("stranger")
