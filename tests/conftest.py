"""The cast of every test: north and south are partners, east opposes them, and the stranger has no seat."""

from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts import outbox
from games.models import Heartbeat
from games.notices.email import account_mail
from tests.cast import make_user, work
from tests.harness.game_packages import packages  # noqa: F401

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


@pytest.fixture(autouse=True, scope="session")
def stopped_cpu_clock():
    """Bots stop on their work budget alone, so that no choice depends on the machine's speed."""
    with mock.patch("rules_engine.bots.budget.thread_time", lambda: 0.0):
        yield


@pytest.fixture(autouse=True)
def endless_bot_slice(monkeypatch):
    """A table's bots play until it awaits a person, however slow the machine is."""
    monkeypatch.setattr("games.services.playing.bots.SLICE_SECONDS", float("inf"))


@pytest.fixture(autouse=True)
def prompt_account_mail(monkeypatch):
    """Stands in for the worker that sends account mail as soon as it is queued."""
    monkeypatch.setattr(outbox, "hurry", account_mail.send)


@pytest.fixture
def wait(time_machine):
    """Stops time on a Monday morning. `wait(hours=3)` moves it on, with the site up all along, and works."""
    time_machine.move_to(MONDAY, tick=False)

    def wait(**span):
        time_machine.shift(timedelta(**span))
        Heartbeat.objects.update(at=timezone.now())
        work()

    return wait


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
