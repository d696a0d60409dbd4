"""Times a large Swiss: `python -m benchmarks.swiss [--entrants N]`.

It runs the worker's own task on a new SQLite site. Results are drawn at random and written straight into the
fixtures. It exits with 1 if a round takes over 10 s of CPU, a pairing repeats, or the queries vary.
"""

import argparse
import os
import time
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock

import django

LIMIT_SECONDS = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=500)
    with TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(KINGPOST_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        return run(parser.parse_args().entrants)


def run(entrants: int) -> int:
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.utils import timezone

    from accounts.models import User
    from games.models.tournaments import Player
    from games.services.competitions.tournaments import advancing, creating, rounds, starting
    from games.tasks.tournaments import advance

    def page(tournament_id: str) -> tuple[int, float]:
        with CaptureQueriesContext(connection) as queries:
            began = time.process_time()
            answer = Client(HTTP_HOST="localhost").get(f"/tournaments/{tournament_id}/")
        assert answer.status_code == 200, answer.status_code
        return len(queries), time.process_time() - began

    call_command("migrate", verbosity=0)
    users = User.objects.bulk_create(User(username=f"p{number}x") for number in range(entrants))
    times = {"entered_at": timezone.now(), "confirmed_at": timezone.now()}
    made = []
    for field in (users[:8], users):
        made.append(creating.create(users[0], creating.TournamentPlan("Open", "jocasta", "swiss")))
        Player.objects.bulk_create(Player(tournament=made[-1], user=user, **times) for user in field)
    small, large = made
    starting.start(small.pk, users[0])
    with mock.patch.object(advancing, "advance_a_little"):
        large = starting.start(large.pk, users[0])

    pairing, following, random, slowest = [], rounds.following, Random(1), 0.0

    def timed(field: rounds.Field) -> object:
        began = time.process_time()
        meetings = following(field)
        pairing.append(time.process_time() - began)
        return meetings

    print("Round  Tables  Pairing, CPU s  Whole task, CPU s  Whole task, s")
    for number in range(1, (large.rounds or 0) + 1):
        cpu, began = time.process_time(), time.monotonic()
        with mock.patch.object(rounds, "following", timed):
            advance.run(large.pk)
        cpu, took = time.process_time() - cpu, time.monotonic() - began
        slowest = max(slowest, cpu)
        playing = list(large.fixtures.filter(status="playing"))
        print(f"{number:5}  {len(playing):6}  {pairing[-1]:14.2f}  {cpu:17.2f}  {took:13.2f}", flush=True)
        for fixture in playing:
            fixture.result = random.choices(["home", "away", "shared"], [9, 9, 2])[0]
            fixture.status, fixture.how, fixture.watched = "done", "played", False
        large.fixtures.bulk_update(playing, ["result", "status", "how", "watched"])
    met = [frozenset(fixture.entrants) for fixture in large.fixtures.all()]
    (few, _), (many, seconds) = page(small.pk), page(large.pk)
    print(f"{len(met) - len(set(met))} repeated pairings.")
    print(f"Standings page: {few} queries for 8 entrants, and {many} for {entrants}, in {seconds:.2f} CPU s.")
    return int(slowest > LIMIT_SECONDS or len(set(met)) < len(met) or few != many)


if __name__ == "__main__":
    raise SystemExit(main())
