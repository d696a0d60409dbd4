"""Takes one measure of whichever checkout is on PYTHONPATH, and prints it as JSON.

`against_release` runs this file in both checkouts, so it imports only what both of them have.
"""

import asyncio
import itertools
import json
import multiprocessing
import os
import re
import ssl
import statistics
import subprocess
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

import requests
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP
from django.db.models import F
from django.test import Client
from django.utils import timezone

from benchmarks.speed import SITE, crowd, deadlines, load
from benchmarks.speed.idle import megabytes
from benchmarks.speed.scripts import people, scripted_game, token_of
from benchmarks.speed.throughput import cpu_seconds
from games.models import Entry, Heartbeat, Notice, Seat
from tests.cast import start_table
from tests.harness.programs import free_port, wait_for

CLIENTS = 16
DEADLINES = int(os.environ.get("DEADLINES", 10_000))
MAILS, COMMAND_SECONDS = 150, 0.03


def serve() -> list[int]:
    """Starts the whole site, and returns its processes once they have settled."""
    supervisor = SITE.start()
    wait_for(lambda: Heartbeat.objects.filter(pk=Heartbeat.BOTS).exists(), "the workers")
    children = Path(f"/proc/{supervisor.pid}/task/{supervisor.pid}/children").read_text().split()
    return [supervisor.pid, *map(int, children)]


def cpu_ms(pids: list[int]) -> float:
    return sum(map(cpu_seconds, pids)) * 1000


def logged_in(user) -> requests.Session:
    client, session = Client(), requests.Session()
    client.force_login(user)
    session.trust_env = False
    session.cookies.update({name: morsel.value for name, morsel in client.cookies.items()})
    return session


def moves() -> dict[str, float]:
    scripts = [scripted_game(people(f"club{client}"), client, 85) for client in range(CLIENTS)]
    pids, tally = serve(), load.Tally()
    load.run(SITE.port, [script[:5] for script in scripts], load.Tally())
    before = cpu_ms(pids)
    load.run(SITE.port, [script[5:] for script in scripts], tally)
    assert not tally.errors
    each = (cpu_ms(pids) - before) / len(tally.latencies)
    return {"API moves a second": tally.rate, "CPU for an API move, ms": each}


def idle() -> dict[str, float]:
    [north] = people("north", 1)
    table, session = start_table("four-kingdoms", north, "hard", "hard", "hard"), logged_in(north)
    pids = serve()
    for path in ("/", table.get_absolute_url()):
        session.get(SITE.url + path).raise_for_status()
    time.sleep(15)
    return {"Idle proportional memory, MB": sum(megabytes(pid, "Pss") for pid in pids)}


def small() -> dict[str, float]:
    SITE.env["KINGPOST_WEB_PROCESSES"] = 1
    return {f"{name}, with one web process": value for name, value in idle().items()}


def pages() -> dict[str, float]:
    """Each page is loaded by the player whose turn it is, who then moves from it."""
    users = people("club")
    sessions = {token_of(user): logged_in(user) for user in users}
    scripts = [scripted_game(users, seed, 22) for seed in range(8)]
    pids, spent = serve(), []
    for calls in zip(*scripts, strict=True):
        urls = [SITE.url + call.path.removeprefix("/api/v1").removesuffix("moves/") for call in calls]
        before = cpu_ms(pids)
        loaded = [sessions[call.token].get(url) for call, url in zip(calls, urls, strict=True)]
        between = cpu_ms(pids)
        for call, page in zip(calls, loaded, strict=True):
            token = re.findall(r'name="csrfmiddlewaretoken" value="([^"]+)"', page.text)[0]
            step = re.findall(r'data-step="(\d+)"', page.text)[0]
            form = json.loads(call.body) | {"csrfmiddlewaretoken": token}
            answer = sessions[call.token].post(
                f"{page.url}move/?step={step}", form, headers={"HX-Request": "true"}
            )
            assert answer.status_code == 200 and 'id="refusal"' not in answer.text
        spent.append((between - before, cpu_ms(pids) - between))
    page_ms, move_ms = (statistics.mean(column) / len(scripts) for column in zip(*spent[2:], strict=True))
    return {"CPU for a table's page, ms": page_ms, "CPU for a move from it, ms": move_ms}


def home() -> dict[str, float]:
    sessions = {}
    for count in (50, 500):
        me, rival = people(f"busy{count}", 2)
        for seed in range(count):
            start_table("jocasta", me, rival, seed=seed)
        sessions[count] = logged_in(me)
    Notice.objects.update(mail_due_at=None)
    serve()
    turns = [[session.get(SITE.url).elapsed for session in sessions.values()] for _ in range(40)]
    few, many = (statistics.median(column) for column in zip(*turns, strict=True))
    return {"Home page, 500 live tables against 50": many / few}


class SlowSMTP(SMTP):
    async def push(self, status: str) -> None:
        # A dash marks a line that is not the last of its answer.
        if status[3:4] != "-":
            await asyncio.sleep(COMMAND_SECONDS)
        await super().push(status)


class SlowServer(Controller):
    def factory(self) -> SMTP:
        return SlowSMTP(self.handler, **self.SMTP_kwargs)


class Arrivals(list):
    async def handle_DATA(self, *_: object) -> str:
        self.append(time.perf_counter())
        return "250 OK"


def mail() -> dict[str, float]:
    pem, port, arrivals = SITE.folder / "localhost.pem", free_port(), Arrivals()
    request = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(pem)
    SlowServer(arrivals, "127.0.0.1", port, tls_context=tls, require_starttls=True).start()
    SITE.env |= {"EMAIL_URL": f"smtp+tls://127.0.0.1:{port}", "SSL_CERT_FILE": pem}
    for pair in range(MAILS // 2):
        start_table("suit-game", *people(f"pair{pair}", 2))
    Notice.objects.update(mail_due_at=None)
    serve()
    # Tasks that were queued while the tables opened would send a few mails ahead of the sweep.
    time.sleep(5)
    Notice.objects.filter(kind=Notice.Kind.YOUR_TURN).update(mail_due_at=timezone.now())
    wait_for(lambda: len(arrivals) >= MAILS, "the mail", timeout=300)
    return {"Mails a second": (MAILS - 1) / (arrivals[MAILS - 1] - arrivals[0])}


def _many_clocks() -> None:
    users = people("model", 2)
    model = start_table("john-o-groats", *users)
    Notice.objects.update(mail_due_at=None)
    crowd.copy_people(users[0])
    crowd.copy_table(model, range(DEADLINES))
    SITE.env |= {"KINGPOST_SWEEP_SECONDS": 2, "KINGPOST_MAIL_DELAY": 3600}


def timeouts() -> dict[str, float]:
    _many_clocks()
    serve()
    return {"Deadlines a second": DEADLINES / deadlines.fall_due(DEADLINES)}


def outage() -> dict[str, float]:
    _many_clocks()
    hours = timedelta(hours=2)
    Seat.objects.filter(awaited=True).update(
        turn_started_at=F("turn_started_at") - hours, deadline=F("deadline") - hours
    )
    Heartbeat.objects.create(name=Heartbeat.SWEEP, at=timezone.now() - hours / 2)
    told = Entry.objects.filter(pk__gt=Entry.objects.order_by("pk").last().pk)
    SITE.start()
    wait_for(told.exists, "the first clock")
    started = time.perf_counter()
    wait_for(lambda: time.sleep(0.3) or told.count() >= DEADLINES, "every clock", timeout=1800)
    return {"Clocks moved a second after an outage": DEADLINES / (time.perf_counter() - started)}


def _use_all_limits(cookies: dict[str, str], token: str, tables: list[str]) -> None:
    """Asks for the costliest pages and answers on 16 connections, as fast as they come, until it is ended."""

    def ask(mine: list[str]) -> None:
        session = requests.Session()
        session.trust_env = False
        session.cookies.update(cookies)
        session.headers["Authorization"] = f"Bearer {token}"
        for table in itertools.cycle(mine):
            session.post(f"{SITE.url}/api/v1/tables/{table}/hint/")
            for path in ("", "api/v1/tables/", f"tables/{table}/", f"tables/{table}/position/?step=1"):
                session.get(f"{SITE.url}/{path}")

    for number in range(CLIENTS):
        threading.Thread(target=ask, args=[tables[number::CLIENTS]]).start()


def neighbour() -> dict[str, float]:
    """One player's moves, ten a second, while another account keeps 16 requests and its bots going."""
    del SITE.env["KINGPOST_API_RATE"]
    script, [greedy] = scripted_game(people("club"), 1, 205), people("greedy", 1)
    token_of(greedy)
    serve()

    def p99(calls) -> float:
        tally = load.Tally()
        for call in calls:
            load.run(SITE.port, [[call]], tally)
            time.sleep(0.1)
        assert not tally.errors
        return statistics.quantiles(tally.latencies, n=100, method="inclusive")[-1]

    p99(script[:5])
    quiet = p99(script[5:105])
    tables = [start_table("four-kingdoms", greedy, *["hard"] * 3, seed=seed).id for seed in range(60)]
    # In a process of its own, or its threads would delay the player's client too.
    arguments = (logged_in(greedy).cookies.get_dict(), token_of(greedy), tables)
    rival = multiprocessing.get_context("fork").Process(target=_use_all_limits, args=arguments)
    rival.start()
    try:
        busy = p99(script[105:])
    finally:
        rival.kill()
    return {"A player's p99 beside a greedy account, ms": busy * 1000, "That against quiet": busy / quiet}


MEASURES = {
    work.__name__: work for work in (moves, idle, small, pages, home, mail, timeouts, outage, neighbour)
}

if __name__ == "__main__":
    print(json.dumps(MEASURES[sys.argv[1]]()))
