"""What idle streams cost one web process, on Linux: python -m benchmarks.streams [--postgres] [--streams N]

Half are feeds and half are table pages, each with an account and a table of its own.
"""

import argparse
import os
import resource
import socket
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg

from tests.harness.remote import Remote
from tests.harness.servers import give_postgres, give_redis
from tests.harness.site import Site

IDLE_SECONDS = 30
# One real table comes first. The others are copies of its rows, which is all that an idle stream reads.
SEED = """
import copy, hashlib, secrets
from accounts import tokens
from accounts.models import Token, User
from games.models import Seat, Table
from tests.cast import make_user, start_table
first = make_user("first")
table = start_table("john-o-groats", first, "random", visibility="public", clock=None)
token, secret = tokens.issue(first, "benchmark")
print(secret, table.id)
rows = {User: [], Token: [], Table: [], Seat: []}
def add(row, **fields):
    rows[type(row)].append(copy.copy(row))
    vars(rows[type(row)][-1]).update(fields)
for number in range(1000, 1000 + PAIRS):
    secret, name = "kp_" + secrets.token_hex(32), f"player{number}"
    add(first, id=number, username=name)
    add(token, id=None, user_id=number, digest=hashlib.sha256(secret.encode()).hexdigest())
    add(table, id=name)
    for seat in table.all_seats:
        add(seat, id=None, table_id=name, user_id=seat.user_id and number)
    print(secret, name)
for model, copies in rows.items():
    model.objects.bulk_create(copies, 500)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=5000)
    parser.add_argument("--postgres", action="store_true", help="with PostgreSQL and Redis")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), PYTHONPATH=Path(__file__).parents[1])
        site.env["KINGPOST_STREAMS_PER_ADDRESS"] = options.streams
        if options.postgres:
            give_postgres(site, stack)
            give_redis(site, stack)
        stack.callback(site.stop)
        measure(stack, site, options.streams // 2)


def measure(stack: ExitStack, site: Site, pairs: int) -> None:
    pid = site.start("web").pid
    seeded = site.command("shell", "-c", f"PAIRS = {pairs}{SEED}").stdout.splitlines()[-pairs - 1 :]

    def open_pair(token: str, table_id: str) -> socket.socket:
        stack.enter_context(listen(site, "/api/v1/events/?after=now", f"Authorization: Bearer {token}\r\n"))
        return stack.enter_context(listen(site, f"/tables/{table_id}/stream/"))

    token, table_id = seeded[0].split()
    page = open_pair(token, table_id)
    before = status(pid, "VmRSS")
    for line in seeded[1:]:
        open_pair(*line.split())
    # Wait for the poller to take its first fingerprints.
    time.sleep(25)
    cpu = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    print(f"{2 * pairs} streams, {status(pid, 'Threads')} threads")
    print(f"{(status(pid, 'VmRSS') - before) / (2 * pairs):.1f} KB each")
    print(f"{(cpu_seconds(pid) - cpu) / IDLE_SECONDS:.1%} of a core while idle")
    if "DATABASE_URL" in site.env:
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            states = database.execute(
                f"SELECT state, count(*) FROM pg_stat_activity WHERE {others} GROUP BY 1"
            )
            print(f"database connections: {dict(states.fetchall())}")
    began = time.monotonic()
    Remote(site, token).post(f"tables/{table_id}/resign/")
    read_until(page, b"event: change")
    print(f"{(time.monotonic() - began) * 1000:.0f} ms from a request to its change on a page's stream")
    began = time.monotonic()
    site.stop()
    print(f"{time.monotonic() - began:.1f} s to shut down")


def listen(site: Site, path: str, headers: str = "") -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    stream.sendall(
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n{headers}\r\n".encode()
    )
    read_until(stream, b"\nid: " if headers else b"event: change")
    return stream


def read_until(stream: socket.socket, wanted: bytes) -> None:
    heard = b""
    while wanted not in heard:
        heard += (more := stream.recv(65536))
        if not more:
            raise ConnectionError(heard.decode())


def status(pid: int, name: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{name}:")[1].split()[0])


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    main()
