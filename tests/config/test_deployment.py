"""Separate roles on PostgreSQL and Redis, behind a real nginx with the shipped configuration and TLS."""

import json
import re
import subprocess

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.harness.environment import ROOT
from tests.harness.programs import free_port, is_listening, require, wait_for
from tests.harness.remote import Remote

SHIPPED = ROOT / "docs/deploy/nginx.conf"
TOKEN = "a-token-for-prometheus"


class Nginx:
    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"https://127.0.0.1:{self.port}"
        self.program = require("nginx", package="nginx-light", also_in=["/usr/sbin"])
        self.certificate = str(folder / "fullchain.pem")
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", folder / "privkey.pem", "-out", self.certificate]
        subprocess.run([require("openssl", package="openssl"), *request.split(), *files], check=True)

    def start(self, first, second):
        local = {
            ":8001;": f":{first.port};",
            ":8002;": f":{second.port};",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/ssl/kingpost": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }
        site = re.sub("|".join(local), lambda found: local[found[0]], SHIPPED.read_text())
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        whole = self.folder / "nginx.conf"
        whole.write_text(
            f"daemon off; master_process off; pid {self.folder}/pid; events {{}} http {{ {folders}\n{site} }}"
        )
        self.process = subprocess.Popen([self.program, "-e", "stderr", "-c", whole])
        wait_for(lambda: is_listening(self.port), "nginx to listen")

    def client(self, token=""):
        remote = Remote(self, token)
        remote.session.verify = self.certificate
        return remote


@pytest.fixture
def nginx(tmp_path):
    server = Nginx(tmp_path)
    yield server
    if server.process:
        server.process.kill()
        server.process.wait()


def total(sites, name):
    """A metric summed over the web processes, each asked directly, under a name of its own."""
    with requests.Session() as session:
        session.trust_env = False
        session.headers.update({"Authorization": f"Bearer {TOKEN}", "Host": "web-1.internal"})
        pages = [session.get(f"{site.url}/metrics", allow_redirects=False).text for site in sites]
    families = [family for page in pages for family in text_string_to_metric_families(page)]
    return sum(sample.value for family in families for sample in family.samples if sample.name == name)


def test_two_web_processes_serve_moves_streams_and_metrics_over_tls(nginx, make_site, postgres, redis_server):
    shared = {
        "DATABASE_URL": postgres.create_database(),
        "REDIS_URL": redis_server.url,
        "KINGPOST_SITE_URL": nginx.url,
        "KINGPOST_SECRET_KEY": "one key for every machine, and long enough to be accepted",
        "KINGPOST_METRICS_TOKEN": TOKEN,
        "KINGPOST_LOG_FORMAT": "json",
        "KINGPOST_LOG_LEVEL": "DEBUG",
    }
    sites = first, second = make_site(**shared), make_site(**shared)
    first.start("web")
    second.start("web")
    nginx.start(first, second)
    token = first.adduser("north")
    north, visitor = nginx.client(token), nginx.client().session

    login = visitor.get(f"{nginx.url}/accounts/login/")
    assert "max-age" in login.headers["Strict-Transport-Security"]
    assert "Secure" in login.headers["Set-Cookie"]
    form = {"csrfmiddlewaretoken": visitor.cookies["csrftoken"], "login": "north", "password": "wrong"}
    assert visitor.post(login.url, form, headers={"Origin": nginx.url}).status_code == 200
    assert visitor.get(f"{nginx.url}/static/admin/css/base.css").ok
    assert (
        visitor.get(f"{nginx.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 404
    )
    assert north.call("POST", "tables/", {"game": "x" * 70_000}).json()["code"] == "too_large"

    # While the stream is open, nginx sends the rest to the other process.
    streaming = {"headers": {"Accept": "text/event-stream"}, "stream": True, "timeout": 30}
    with north.session.get(f"{north.base}events/", **streaming) as stream:
        seats = [{"user": "north"}, {"bot": "random"}]
        table = north.post("tables/", {"game": "john-o-groats", "seats": seats, "seating": "listed"})
        assert table["url"].startswith(nginx.url)
        # Named, since the stream closes when its iterator is collected.
        lines = stream.iter_lines(chunk_size=1)
        assert any(b"your_turn" in line for line in lines)
        assert total(sites, "kingpost_open_streams") == 1
    north.move(table)
    assert total(sites, "kingpost_move_seconds_count") == 1
    assert total([first], "kingpost_queue_depth") == 1

    second.start("worker", "--queue", "bots")
    wait_for(lambda: north.get("tables/?turn=mine")["results"], "the bot to move")
    assert total([first], "kingpost_queue_depth") == 0
    assert north.call("GET", f"tables/{token}/").status_code == 404
    log = first.log() + second.log()
    assert 404 in [json.loads(line).get("status") for line in log.splitlines() if line.startswith("{")]
    assert token not in log

    second.stop()
    assert [north.get("me/")["username"] for _ in range(3)] == ["north"] * 3


def test_djangos_deployment_checks_find_nothing(make_site):
    site = make_site(KINGPOST_SITE_URL="https://games.example.org")
    assert "no issues" in site.command("check", "--deploy", "--fail-level", "WARNING").stdout
