"""`kingpost serve` as real processes: restarts, stops, and servers that come and go."""

import os
import re
import signal
import subprocess
from datetime import UTC, datetime

import psycopg
import requests

from tests.harness.programs import is_listening, wait_for

ROLES = {"web", "web --number=2", "worker --queue chores", "worker --queue bots"}


def healthy(site):
    return all(requests.get(f"{site.url}/healthz", timeout=30).json().values())


def running(pids):
    """Zombies do not count: a container may have nothing that reaps them."""
    listing = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(map(str, pids))], capture_output=True)
    return any(not state.startswith(b"Z") for state in listing.stdout.split())


def test_roles_that_die_are_restarted_and_ctrl_c_stops_them_all(make_site):
    site = make_site(KINGPOST_SWEEP_SECONDS="0.2", KINGPOST_WEB_PROCESSES=2)
    supervisor = site.start()
    assert site.url in site.log() and str(site.data_dir / "mail") in site.log()
    wait_for(lambda: site.children().keys() == ROLES, "every role")
    # The supervisor's memory is older than the static files.
    assert re.search(r'href="/static/\S+\.[0-9a-f]{12}\.css"', requests.get(site.url, timeout=30).text)
    killed = set(site.children().values())
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    # Whichever process a request is meant for, it waits for the restart and does not fail.
    assert {requests.get(site.url, timeout=60).status_code for _ in range(10)} == {200}
    wait_for(lambda: len(set(site.children().values()) - killed) == len(ROLES), "new processes")
    wait_for(lambda: healthy(site), "the restarted roles to work")

    children = site.children().values()
    for pid in (supervisor.pid, *children):
        os.kill(pid, signal.SIGINT)
    assert supervisor.wait(20) == 0
    assert not running(children)
    # The restart may have lasted long enough to count as an outage.
    assert not re.search("Traceback|WARNING(?! games.work.heartbeat)|ERROR", site.log())


def test_a_second_web_process_shares_the_port_and_a_killed_supervisor_leaves_no_orphans(make_site):
    token = "a-token-for-the-metrics"
    site = make_site(KINGPOST_WEB_PROCESSES=2, KINGPOST_METRICS_TOKEN=token)
    supervisor = site.start()
    wait_for(lambda: site.children().keys() == ROLES, "every role")
    children = site.children().values()

    def open_streams():
        metrics = requests.get(
            f"{site.url}/metrics", headers={"Authorization": f"Bearer {token}"}, timeout=30
        )
        return re.findall(r"(?m)^kingpost_open_streams.*", metrics.text)

    wait_for(lambda: open_streams() == ["kingpost_open_streams 0.0"], "the first process")
    wait_for(lambda: open_streams() == ['kingpost_open_streams{process="2"} 0.0'], "the second process")
    assert "already in use" in site.command("serve", "--port", site.port, check=False).stderr

    supervisor.kill()
    wait_for(lambda: not running(children), "the children to end")
    assert not is_listening(site.port)


def test_separate_roles_recover_when_postgresql_and_redis_come_back(make_site, postgres, redis_server):
    database = postgres.create_database()
    site = make_site(DATABASE_URL=database, REDIS_URL=redis_server.url, KINGPOST_SWEEP_SECONDS="0.2")
    for role in ("beat", "worker", "web"):
        site.start(role)
    wait_for(lambda: healthy(site), "the workers")
    workers = site.children()

    redis_server.stop()
    postgres.restart()
    assert requests.get(f"{site.url}/healthz", timeout=30).status_code == 200
    redis_server.start()
    back = datetime.now(UTC)
    with psycopg.connect(database, autocommit=True) as connection:
        oldest = "SELECT min(at) FROM games_heartbeat"
        wait_for(lambda: connection.execute(oldest).fetchone()[0] > back, "both workers to work again")
    assert site.children() == workers
    assert site.stop() == [0, 0, 0]
