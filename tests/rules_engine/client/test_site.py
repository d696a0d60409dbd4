"""Requests outlast a site's restart, and never take the token elsewhere."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from rules_engine.client.site import Refused, Site, SiteError
from tests.harness.programs import free_port


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's `answers` in turn. None closes the connection, as a killed site does."""

    def do_GET(self):
        if answer := self.server.answers.pop(0):
            self.send_response(answer[0])
            self.send_header("Location", "/elsewhere/")
            self.end_headers()
            self.wfile.write(answer[1])


@pytest.fixture
def stopped_site(monkeypatch):
    """A site that refuses connections until the client's first pause, and then gives these answers."""
    monkeypatch.setenv("no_proxy", "*")
    port, servers = free_port(), []

    def make(*answers):
        def pause(seconds):
            pauses.append(seconds)
            if not servers:
                servers.append(server := HTTPServer(("127.0.0.1", port), Scripted))
                server.answers = list(answers)
                threading.Thread(target=server.serve_forever, args=[0.01]).start()

        pauses = []
        return Site(f"http://127.0.0.1:{port}", print, "kp_secret", pause), pauses

    yield make
    for server in servers:
        server.shutdown()
        server.server_close()


def test_a_request_is_sent_again_at_growing_pauses_until_the_site_is_back(stopped_site):
    site, pauses = stopped_site(None, (502, b"<html>"), (503, b'{"code": "unavailable"}'), (200, b"[1]"))
    assert (site.get("me/"), pauses) == ([1], [0.5, 1, 2, 4])


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        ((302, b""), SiteError, "redirects to /elsewhere/"),
        ((200, b"<html>"), SiteError, "does not answer as a Kingpost site does"),
        ((503, b'{"code": "game_missing", "detail": "It waits."}'), Refused, "It waits."),
    ],
)
def test_what_waiting_will_not_mend_is_named(stopped_site, answer, error, words):
    site, _ = stopped_site(answer)
    with pytest.raises(error, match=words):
        site.get("me/")
