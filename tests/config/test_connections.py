"""Reaching PostgreSQL through PgBouncer, and Redis over TLS."""

import os
import subprocess
from contextlib import contextmanager

import psycopg
import pytest

from tests.harness.environment import ROOT
from tests.harness.programs import free_port, is_listening, require, wait_for
from tests.harness.remote import Remote

CONNECT_TO_QUEUE = "from config.celery import app; app.connection_for_write().default_channel.client.ping()"


@contextmanager
def running(command, port):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: is_listening(port), f"{command[0]} to listen")
            yield
        finally:
            process.kill()


@pytest.fixture
def pgbouncer(postgres, tmp_path):
    program, port = require("pgbouncer", package="pgbouncer", also_in=["/usr/sbin"]), free_port()
    name = postgres.create_database().rpartition("/")[2]
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n{name} = host=127.0.0.1 port={postgres.port} user=kingpost\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
    )
    # PgBouncer refuses to run as root.
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    with running([program, *user, tmp_path / "pgbouncer.ini"], port):
        yield f"postgres://kingpost@127.0.0.1:{port}/{name}"


def test_a_site_starts_twice_plays_and_backs_up_behind_pgbouncer(make_site, pgbouncer, tmp_path):
    site = make_site(brand_new=True, DATABASE_URL=pgbouncer)
    site.start("web")
    with psycopg.connect(pgbouncer) as connection:
        locks = "FROM pg_locks JOIN pg_database ON oid = database WHERE datname = current_database()"
        assert connection.execute(f"SELECT count(*) {locks} AND locktype = 'advisory'").fetchone() == (0,)
    site.stop()
    site.start("web")
    north = Remote(site, site.adduser("north"))
    north.move(north.post("tables/", {"game": "suit-game", "seats": [{"user": "north"}, {"bot": "easy"}]}))
    site.command("backup", tmp_path / "backup")


def test_the_queue_checks_the_certificate_and_name_of_redis(make_site, tmp_path):
    port, key, certificate = free_port(), tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = [
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-subj",
        "/CN=redis",
    ]
    make += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([require("openssl", package="openssl"), *make], check=True, capture_output=True)
    redis = [require("redis-server", "valkey-server", package="redis-server"), "--bind", "127.0.0.1"]
    redis += ["--save", "", "--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
    site = make_site()

    def complaint(url, **env):
        site.env = {"KINGPOST_DATA_DIR": site.data_dir, "REDIS_URL": url, **env}
        done = site.command("shell", "--no-imports", "-c", CONNECT_TO_QUEUE, check=False)
        return done.stderr if done.returncode else None

    with running([*redis, "--tls-cert-file", certificate, "--tls-key-file", key], port):
        assert "CERTIFICATE_VERIFY_FAILED" in complaint(f"rediss://127.0.0.1:{port}/0")
        assert "mismatch" in complaint(f"rediss://localhost:{port}/0", SSL_CERT_FILE=certificate)
        assert complaint(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}") is None


def test_systemd_units_have_a_home_that_libpq_can_read():
    units = list((ROOT / "docs/deploy").glob("*.service"))
    assert len(units) == 3
    for unit in units:
        assert {"StateDirectory=kingpost", "Environment=HOME=/var/lib/kingpost"} <= set(
            unit.read_text().split()
        )
