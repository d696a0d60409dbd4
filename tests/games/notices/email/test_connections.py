"""A connection to the mail server is used again only while more mail waits."""

import pytest
from django.core.mail import EmailMessage

from games.notices.email import connections, smtp
from games.notices.outbound import pool
from tests.harness.servers import Smtp


class CountingServer(Smtp):
    def __init__(self):
        super().__init__()
        self.peers = set()

    async def handle_DATA(self, server, session, envelope):
        self.peers.add(session.peer)
        return await super().handle_DATA(server, session, envelope)


@pytest.fixture
def server(settings, monkeypatch):
    server = CountingServer()
    server.start()
    settings.EMAIL_BACKEND = "config.backends.mail.SMTPBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    monkeypatch.setattr(connections, "IDLE_SECONDS", 3600)
    yield server
    while kept := connections.take():
        connections.close(kept)
    server.stop()


def send(subject):
    return smtp.send_now(EmailMessage(subject, "Your turn.", to=["north@example.org"]))


@pytest.mark.parametrize(("more_waits", "opened"), [(True, 1), (False, 3)])
def test_a_run_of_mail_shares_a_connection(server, monkeypatch, more_waits, opened):
    monkeypatch.setattr(pool, "has_waiting", lambda lane: more_waits)
    assert [send(subject) for subject in "abc"] == [None] * 3
    assert [mail["Subject"] for mail in server.messages] == ["a", "b", "c"]
    assert len(server.peers) == opened


def test_a_connection_that_the_server_closed_meanwhile_is_no_failure(server, monkeypatch):
    monkeypatch.setattr(pool, "has_waiting", lambda lane: True)
    send("before")
    server.stop()
    server.start()
    assert send("after") is None
    assert [mail["Subject"] for mail in server.messages] == ["before", "after"]
