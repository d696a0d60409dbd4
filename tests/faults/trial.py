"""One trial: clients play, the faults come, and then the site has time to catch up."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.faults import checks, clients, faults, tournaments
from tests.harness.programs import wait_for

CATCH_UP_SECONDS = 120


def run(rig, plan, seed, pace):
    """Gives the clients' ledger. `pace` is the pause after each move, while the faults last."""
    ledger = clients.Ledger()
    with ThreadPoolExecutor(len(clients.LINE_UPS) + 2) as threads:
        try:
            lanes = [
                threads.submit(clients.play, rig, ledger, game, seats, Random(f"{seed}:{number}"), pace)
                for number, (game, seats) in enumerate(clients.LINE_UPS)
            ]
            lanes.append(threads.submit(clients.browse, rig, ledger, pace))
            lanes.append(threads.submit(tournaments.play, rig, ledger, Random(seed), pace))
            for round_of_faults in plan:
                _wait_until_working(rig, ledger, lanes)
                _inflict(rig, ledger, round_of_faults)
            ledger.faults_over.set()
            for lane in lanes:
                lane.result()
        except BaseException:
            ledger.faults_over.set()
            ledger.abandoned.set()
            raise
    deadline = time.monotonic() + CATCH_UP_SECONDS
    while time.monotonic() < deadline and [*checks.open_turns(rig, ledger), *checks.damage(rig, ledger)]:
        time.sleep(0.5)
    return ledger


def _wait_until_working(rig, ledger, lanes):
    """Killing a process that is still starting would prove little."""
    began, heartbeats = time.monotonic(), "SELECT name, at FROM games_heartbeat"
    before = set(rig.sql(heartbeats))

    def working():
        time.sleep(0.2)
        for lane in lanes:
            if lane.done():
                lane.result()
        return ledger.latest_move_at > began and len(set(rig.sql(heartbeats)) - before) >= 2

    wait_for(working, "the site to work again", CATCH_UP_SECONDS)


def _inflict(rig, ledger, round_of_faults):
    # One thread for each thing that can break, so that its faults come one after another.
    threads = defaultdict(lambda: ThreadPoolExecutor(1))
    try:
        jobs = []
        for fault in round_of_faults:
            time.sleep(fault.pause_before)
            target, inflict = faults.KINDS[fault.kind]
            jobs.append(threads["east"].submit(clients.leave_a_turn_open, rig, ledger))
            jobs.append(threads[target].submit(inflict, rig, ledger, fault.seconds))
        for job in jobs:
            job.result()
    finally:
        for thread in threads.values():
            thread.shutdown(cancel_futures=True)
