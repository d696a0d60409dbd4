"""The pytest plugin that hands out real servers, browsers and sites, and adds `--postgres`."""

import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

from tests.harness.programs import free_port, require
from tests.harness.push_service import PushService
from tests.harness.servers import Postgres, Redis, Smtp
from tests.harness.site import Site

_POSTGRES_PORT = pytest.StashKey[int]()
_SITES = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run database tests on a throwaway PostgreSQL")


def pytest_configure(config):
    if config.getoption("--postgres"):
        port = config.stash[_POSTGRES_PORT] = free_port()
        database = connections.settings["default"]
        database.update(ENGINE="config.backends.postgresql", HOST="127.0.0.1", PORT=port, USER="kingpost")
        database.update(NAME="kingpost", OPTIONS={}, CONN_MAX_AGE=0)
        database["TEST"]["NAME"] = None
        # Loading the models has already made a SQLite connection object.
        del connections["default"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for site in item.stash.get(_SITES, []):
            report.sections.append((f"Log of {site.url}", site.log()[-20_000:]))
    return report


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    """One server for the run. A test that stops it must start it again."""
    server = Postgres(pytestconfig.stash.get(_POSTGRES_PORT, None))
    server.start()
    yield server
    server.remove()


@pytest.fixture(scope="session", autouse=True)
def _postgres_if_asked(request):
    if request.config.getoption("--postgres"):
        request.getfixturevalue("postgres")


@pytest.fixture
def redis_server():
    server = Redis()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def push_service(settings):
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = True
    service = PushService()
    service.start()
    yield service
    service.stop()


@pytest.fixture
def smtp():
    server = Smtp()
    server.start()
    yield server
    server.stop()


@pytest.fixture(params=["sqlite-disk", "postgres-redis"])
def stack(request):
    """The variables of each way to run a site: `make_site(**stack)`."""
    if request.param == "sqlite-disk":
        return {}
    database = request.getfixturevalue("postgres").create_database()
    return {"DATABASE_URL": database, "REDIS_URL": request.getfixturevalue("redis_server").url}


@pytest.fixture
def make_site(request, tmp_path):
    """Makes a Site from environment variables. The test starts it; it is stopped afterwards."""
    sites = request.node.stash[_SITES] = []

    def make(**env):
        sites.append(Site(tmp_path / f"site-{len(sites)}", **env))
        # Added now, so that it runs before the servers that the site uses are stopped.
        request.addfinalizer(sites[-1].stop)
        return sites[-1]

    return make


@pytest.fixture
def browser(monkeypatch):
    """A Playwright Chromium. It lasts one test, as Django will not query beside Playwright's event loop."""
    program = require("chromium", "chromium-browser", "google-chrome", package="chromium")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program,
            args=["--disable-background-networking", "--no-proxy-server", loopback_only],
        )
        yield chromium
        chromium.close()
