"""Throwaway PostgreSQL, Redis and SMTP servers on loopback. Each keeps its port across a restart."""

import email
import email.policy
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis
from aiosmtpd.controller import Controller

from tests.harness.programs import free_port, is_listening, require, wait_for


def postgres_programs():
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return Path(require("initdb", package="postgresql", also_in=versions)).resolve().parent


class Postgres:
    def __init__(self, port=None, durable=False):
        self.tuning = "" if durable else "-c fsync=off -c shared_buffers=32MB"
        self.programs = postgres_programs()
        self.port = port or free_port()
        self.numbers = itertools.count()
        self.folder = Path(tempfile.mkdtemp(prefix="kingpost-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb", "--username=kingpost", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True, text=True)
        log = self.folder / "log"
        assert done.returncode == 0, done.stderr + (log.read_text() if log.exists() else "")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' {self.tuning}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def restart(self):
        self.stop()
        self.start()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgres://kingpost@127.0.0.1:{self.port}/{database}"

    def create_database(self):
        """A new, empty database, as a DATABASE_URL."""
        name = f"site_{next(self.numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.program = require("redis-server", "valkey-server", package="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def start(self):
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen([*command, "--dbfilename", "unused.rdb"], stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port), "Redis to listen")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        """Accept connections and answer nothing, until `thaw`."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


def give_postgres(site, cleanup, durable=False):
    """Points the site at a new server, which lasts until the ExitStack `cleanup` closes."""
    postgres = Postgres(durable=durable)
    cleanup.callback(postgres.remove)
    postgres.start()
    site.env["DATABASE_URL"] = postgres.create_database()
    return postgres


def give_redis(site, cleanup):
    server = Redis()
    server.start()
    cleanup.callback(server.stop)
    site.env["REDIS_URL"] = server.url
    return server


class Smtp:
    """Collects what it is sent in `messages`, as email.message.EmailMessage."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.greetings = []
        self.controller = None

    async def handle_DATA(self, server, session, envelope):
        self.greetings.append(session.host_name)
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def start(self):
        self.controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", ready_timeout=30
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def to(self, address):
        return [message for message in self.messages if address in message["To"]]
