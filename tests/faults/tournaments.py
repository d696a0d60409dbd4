"""Clients that play tournaments during the faults, and what must hold of them afterwards."""

import time
import uuid
from collections import Counter
from itertools import cycle

from tests.faults.clients import PATIENCE_SECONDS, Client, finish


def play(rig, ledger, random, pace):
    """Plays one after another, in each format by turns. Three people, so that each has to wait its turn."""
    people = [Client(rig, ledger, name) for name in ("north", "south", "west")]
    organiser, formats = people[0], cycle(["swiss", "round-robin", "cup"])
    while not ledger.faults_over.is_set():
        terms = {"name": "Trial", "game": "suit-game", "format": next(formats), "at_once": 1}
        made = organiser.call("POST", "tournaments/", terms, {"Idempotency-Key": uuid.uuid4().hex})
        ledger.tournaments.append(made["id"])
        path = f"tournaments/{made['id']}/"
        for person in people:
            person.call("POST", f"{path}enter/", {})
        for _ in range(2):
            organiser.call("POST", f"{path}start/")
        # A cup has opened again, and would count against the organiser's limit.
        for again in organiser.call("GET", "tournaments/?status=open")["results"]:
            organiser.call("POST", f"tournaments/{again['id']}/cancel/", {"reason": "Once is enough"})
        _play_out(ledger, path, people, random, pace)


def _play_out(ledger, path, people, random, pace):
    busy_at, reader = time.monotonic(), people[0]
    while time.monotonic() - busy_at < PATIENCE_SECONDS and reader.call("GET", path)["status"] == "playing":
        for fixture in reader.call("GET", f"{path}fixtures/")["results"]:
            if fixture["table"] and fixture["table"] not in ledger.played:
                seated = [person for person in people if person.name in fixture["home"] + fixture["away"]]
                ledger.played[fixture["table"]] = seated[0].name
                finish(ledger, fixture["table"], seated, random, pace)
                busy_at = time.monotonic()
        if not ledger.faults_over.is_set():
            busy_at = time.monotonic()
        time.sleep(0.3)


def check(rig, ledger):
    """Each has finished, with one table for each fixture, and the points that its tables' winners earned."""
    client, tables = Client(rig, ledger, "north"), []
    for tournament_id in ledger.tournaments:
        tournament = client.call("GET", f"tournaments/{tournament_id}/")
        fixtures = client.call("GET", f"tournaments/{tournament_id}/fixtures/")["results"]
        earned = Counter()
        for fixture in fixtures:
            if fixture["table"]:
                tables.append((fixture["table"],))
                winners = client.call("GET", f"tables/{fixture['table']}/")["winners"] or []
                for seat in winners:
                    earned[(fixture["home"] + fixture["away"])[seat]] += 2 // len(winners)
            else:
                earned[fixture["home"][0]] += 2
        if tournament["status"] != "finished":
            yield f"Tournament {tournament_id} did not finish."
        if earned != Counter({row["players"][0]: row["points"] for row in tournament["standings"]}):
            yield f"Tournament {tournament_id} has points that its tables did not give."
        if len({(f["round"], *f["home"], *f["away"]) for f in fixtures}) < len(fixtures):
            yield f"Tournament {tournament_id} made a fixture twice."
    if sorted(rig.sql("SELECT table_id FROM games_hostedtable WHERE kind = 'fixture'")) != sorted(tables):
        yield "A tournament made a table that belongs to no fixture."
