"""A server for streams in this process, and a webhook target that is the only thing a test can reach."""

import socket
import threading

import pytest
import uvicorn

from games import streams
from games.notices.webhooks import couriers, delivering
from games.streams import holds
from tests.feed.target import Target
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
        wait_for(lambda: holds.count() == 0, "closed streams to be let go", timeout=10)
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
def no_couriers(monkeypatch):
    """Deliveries are made by the task itself, inside the test's transaction."""
    monkeypatch.setattr(couriers, "hand_over", delivering.serve)
