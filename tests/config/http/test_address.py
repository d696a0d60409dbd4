"""The listening sockets of several web processes."""

import select
import socket
import sys
from contextlib import ExitStack

import pytest

from config.http import address


@pytest.fixture(autouse=True)
def named_site(monkeypatch):
    """Otherwise listening would set this variable for later tests."""
    monkeypatch.setenv("KINGPOST_SITE_URL", "http://127.0.0.1")


@pytest.mark.parametrize("platform", [sys.platform, "darwin"])
def test_each_listener_gets_some_of_a_burst_of_connections(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    with ExitStack() as opened:
        first = address.listen("127.0.0.1", 0)
        listeners = [opened.enter_context(each) for each in address.spread(first, 2)]
        [place] = {listener.getsockname() for listener in listeners}
        for _ in range(64):
            opened.enter_context(socket.create_connection(place))
        assert len(set(listeners)) == (2 if platform == "linux" else 1)
        assert all(select.select([listener], [], [], 30)[0] for listener in listeners)
