"""Where webhooks may go. Addresses are only judged here; the one connection is to the test's own target."""

import ssl
import subprocess
from ipaddress import ip_address

import pytest

from games.models.webhooks import new_secret
from games.notices.outbound import http, targets
from games.notices.webhooks import signing
from tests.harness.programs import require

PRIVATE = [
    *("127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.0.1", "100.64.0.1", "192.0.0.100", "240.0.0.1"),
    *("::1", "fd00::1", "fec0::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
]
NEVER = ["169.254.0.1", "::ffff:169.254.0.1", "fe80::1", "224.0.0.1", "ff0e::1", "0.0.0.0", "::"]
PUBLIC = ["100.128.0.1", "172.32.0.1", "2a00::1", "64:ff9b::172.32.0.1"]


def post(url):
    return signing.send_signed(url, new_secret(), "one", "{}")


@pytest.mark.parametrize("allow_private", [False, True])
def test_only_public_addresses_are_allowed_unless_the_operator_says(settings, allow_private):
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = allow_private
    allowed = [text for text in PRIVATE + NEVER + PUBLIC if targets.is_allowed(ip_address(text))]
    assert allowed == (PRIVATE + PUBLIC if allow_private else PUBLIC)


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "0x7f.1", "2130706433", "[::1]", "a.LOCALHOST."])
def test_loopback_is_known_in_any_spelling(host):
    with pytest.raises(targets.BadTarget, match="public internet"):
        targets.parse(f"http://{host}/")


def test_malformed_addresses_are_refused():
    hosts = ["", "[", "a..b", "a:0", "a:99999", "a:x", "u:p@a", "a\\b", "a/\r\nX: y", "é", "%41", "a" * 64]
    for url in ["", "example.org", "ftp://example.org/", *(f"https://{host}/" for host in hosts)]:
        with pytest.raises(targets.BadTarget):
            targets.parse(url)


def test_a_name_that_has_come_to_mean_loopback_is_never_connected_to(target, settings):
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = False
    targets.parse(target.url)
    assert post(target.url).error == targets.NOT_PUBLIC
    assert target.connections == 0


def test_the_name_is_resolved_once_and_no_proxy_is_used(target, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://proxy.example.org")
    assert post(target.url) == http.PostResult(204)
    (request,) = target.requests
    assert target.lookups == ["hooks.example.org"]
    assert f"http://{request.headers['Host']}{request.path}" == target.url


def test_a_redirect_is_a_failure_and_is_not_followed(target):
    target.status, target.headers = 307, {"Location": target.url}
    assert "not followed" in post(target.url).error
    assert target.connections == 1


def test_an_answer_that_drips_for_ever_is_cut_off(target, monkeypatch):
    monkeypatch.setattr(http, "SECONDS", 0.3)
    target.prompt.clear()
    assert post(target.url).error == "No answer within 0.3 seconds."


def test_an_unknown_name_is_reported(target):
    assert post("https://missing.example.org/").error == "The host's name was not found."


def test_the_certificate_must_be_trusted_and_name_the_host(target, tmp_path, monkeypatch):
    pem = tmp_path / "target.pem"
    options = "req -x509 -newkey ed25519 -nodes -subj /CN=target -addext subjectAltName=DNS:hooks.example.org"
    openssl = [require("openssl", package="openssl"), *options.split(), "-keyout", pem, "-out", pem]
    subprocess.run(openssl, check=True, capture_output=True)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(pem)
    target.socket = server.wrap_socket(target.socket, server_side=True)
    url = target.url.replace("http:", "https:")

    assert "certificate" in post(url).error
    monkeypatch.setattr(http, "_tls", lambda: ssl.create_default_context(cafile=pem))
    assert "certificate" in post(url.replace("hooks.", "other.")).error
    assert post(url) == http.PostResult(204)
