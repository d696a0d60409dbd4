"""A server for streams, a webhook target that is all a test can reach, and a turn mail to reply to."""

import socket
import threading

import pytest
import uvicorn

from games import streams
from games.streams import subscriptions
from tests.cast import start_table
from tests.games.notices.email.outbox import letters
from tests.games.notices.webhooks.target import Target
from tests.harness.programs import wait_for


@pytest.fixture
def port(transactional_db):
    async def app(scope, receive, send):
        await streams.route(scope)(scope, receive, send)

    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    yield listener.getsockname()[1]
    try:
        wait_for(lambda: subscriptions.count() == 0, "closed streams to be let go", timeout=10)
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture
def target(monkeypatch, settings):
    """Every name resolves to it, and any other connection fails the test before it is made."""
    target = Target()
    connect, strays = socket.socket.connect, []

    def resolve(host, port, *args, **options):
        target.lookups.append(host)
        if host == "missing.example.org":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]

    def fenced(connection, address):
        if address != target.server_address:
            strays.append(address)
            raise ConnectionRefusedError
        connect(connection, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", fenced)
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = True
    yield target
    target.stop()
    assert strays == []


@pytest.fixture
def replies_on(settings):
    settings.KINGPOST_REPLY_ADDRESS = "play@example.org"


@pytest.fixture
def turn(replies_on, wait, north, east):
    """A Suit Game that has just begun, and north's turn mail."""
    table = start_table("suit-game", north, east)
    wait(minutes=5)
    return table, letters(north)[0]
