"""The pytest plugin that hands out real servers, browsers and sites, and adds `--postgres`."""

import asyncio
import gc
from functools import cache

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.harness.head_start import HeadStart
from tests.harness.programs import WHOLE_CHROMIUM, free_port, require
from tests.harness.push_service import PushService
from tests.harness.servers import Postgres, Redis, Smtp
from tests.harness.site import Site

pytest_plugins = ["tests.harness.scheduling"]

_POSTGRES_PORT = pytest.StashKey[int]()
_SITES = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run database tests on a throwaway PostgreSQL")


def pytest_configure(config):
    gc.set_threshold(50_000)
    if config.getoption("--postgres"):
        port = config.stash[_POSTGRES_PORT] = free_port()
        database = connections.settings["default"]
        database.update(ENGINE="config.backends.postgresql", HOST="127.0.0.1", PORT=port, USER="kingpost")
        database.update(NAME="kingpost", OPTIONS={}, CONN_MAX_AGE=0)
        database["TEST"]["NAME"] = None
        # Loading the models has already made a SQLite connection object.
        del connections["default"]


def pytest_collection_finish():
    # Or the collector walks every module and test again and again.
    gc.freeze()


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


@pytest.fixture(scope="session")
def head_start(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return HeadStart(own if worker_id == "master" else own.parent)


@pytest.fixture
def make_site(request, tmp_path, head_start):
    """Makes a Site from environment variables. The test starts it; it is stopped afterwards.

    Its database is migrated and its static files are built already, unless it is to be `brand_new`.
    """
    sites = request.node.stash[_SITES] = []

    def make(brand_new=False, **env):
        sites.append(Site(tmp_path / f"site-{len(sites)}", **env))
        # Added now, so that it runs before the servers that the site uses are stopped.
        request.addfinalizer(sites[-1].stop)
        if not brand_new:
            head_start.give(sites[-1])
        return sites[-1]

    return make


@pytest.fixture(scope="session")
def _playwright():
    """Its event loop, and a function that launches each program once."""
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    flags = ["--disable-background-networking", "--no-proxy-server", loopback_only]
    # The default of 5 s is too short for a busy machine.
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield loop, cache(lambda program: playwright.chromium.launch(executable_path=program, args=flags))
        asyncio._set_running_loop(loop)


@pytest.fixture
def chromium_names():
    """The shell is the same engine without windows, and opens a page in half the time."""
    return ["chromium-headless-shell", *WHOLE_CHROMIUM]


@pytest.fixture
def browser(_playwright, chromium_names, monkeypatch):
    """A Playwright Chromium, with no context left from another test."""
    loop, launch = _playwright
    # Playwright's event loop counts as running only during such a test, as Django will not query beside one.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    asyncio._set_running_loop(loop)
    try:
        chromium = launch(require(*chromium_names, package="chromium"))
        yield chromium
        for context in chromium.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)
