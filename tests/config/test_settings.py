"""Settings from the environment, and the generated secret key."""

import importlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from config import data_folder, environment
from config.environment import StartError
from tests.harness.environment import ROOT


@pytest.fixture
def load(tmp_path):
    """Reads the settings afresh from the given variables, and leaves the loaded ones alone."""

    def read(**variables):
        variables = {"KINGPOST_DATA_DIR": str(tmp_path / "data"), **variables}
        with (
            mock.patch.dict(os.environ, variables),
            mock.patch.dict(sys.modules),
            mock.patch("config.settings"),
        ):
            for name in [name for name in sys.modules if name.startswith("config.settings")]:
                del sys.modules[name]
            return importlib.import_module("config.settings")

    return read


def test_defaults_need_no_variable(load):
    settings = load()
    assert not settings.DEBUG
    assert (settings.KINGPOST_MAIL_DELAY, settings.KINGPOST_MIN_CLOCK) == (300, 600)
    assert (settings.KINGPOST_SWEEP_SECONDS, settings.KINGPOST_MAX_TABLES) == (10, 500)
    assert (settings.KINGPOST_API_RATE, settings.REDIS_URL) == ("600/min", "")
    assert {"localhost", "127.0.0.1"} <= set(settings.ALLOWED_HOSTS)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KINGPOST_DATA_DIR", "/dev/null/data"),
        ("KINGPOST_SITE_URL", "games.example.org"),
        ("KINGPOST_SITE_URL", "https://example.org/games"),
        ("KINGPOST_SITE_URL", "https://example.org:port"),
        ("KINGPOST_SITE_URL", "https://"),
        ("KINGPOST_MAIL_DELAY", "-1"),
        ("KINGPOST_MAIL_DELAY", "nan"),
        ("KINGPOST_MIN_CLOCK", "ten"),
        ("KINGPOST_SWEEP_SECONDS", "0"),
        ("KINGPOST_API_RATE", "600/fortnight"),
        ("KINGPOST_MAX_TABLES", "9" * 30),
        ("KINGPOST_MAIL_FROM", "nobody"),
        ("KINGPOST_MAIL_FROM", "games@example.org\nBcc: stranger@example.org"),
        ("KINGPOST_TRUSTED_PROXIES", "proxy.example.org"),
        ("KINGPOST_LOG_LEVEL", "loud"),
        ("KINGPOST_LOG_FORMAT", "xml"),
        ("KINGPOST_METRICS_TOKEN", "hunter2"),
        ("KINGPOST_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/kingpost"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("EMAIL_URL", "smtp://user:hunter2@"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_shown(load, name, value):
    with pytest.raises(StartError, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_an_https_site_is_strict_and_names_its_own_mail(load):
    settings = load(KINGPOST_SITE_URL="https://Games.Example.org:443/")
    assert settings.KINGPOST_SITE_URL == "https://games.example.org"
    assert settings.SESSION_COOKIE_SECURE and settings.SECURE_HSTS_SECONDS
    assert settings.KINGPOST_MAIL_DOMAIN == "games.example.org"


def test_the_mail_server_comes_from_its_url(load):
    settings = load(EMAIL_URL="smtp+tls://club%40example.org:p%2Fw@mail.example.org")
    assert (settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD) == ("club@example.org", "p/w")
    assert (settings.EMAIL_PORT, settings.EMAIL_USE_TLS) == (587, True)


def test_racing_starts_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(data_folder.secret_key, [tmp_path] * 8))) == 1
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


def test_every_variable_is_documented(load):
    with mock.patch("config.environment.text", wraps=environment.text) as text:
        load()
    names = {call.args[0] for call in text.call_args_list}
    manual = (ROOT / "docs/operators/settings.md").read_text()
    assert "REDIS_URL" in names
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_every_variable_refuses_nonsense_by_name(load):
    with mock.patch("config.environment.text", wraps=environment.text) as text:
        load()
    # Any name will do for a folder.
    for name in {call.args[0] for call in text.call_args_list} - {"KINGPOST_DATA_DIR"}:
        with pytest.raises(StartError, match=name):
            load(**{name: "no such thing"})
