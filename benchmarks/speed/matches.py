"""The CPU of a move in a twelve-round match, beside one in an ordinary game of Four Kingdoms.

python -m benchmarks.speed.matches [--postgres]

Whole games are played at random, a move at each table in turn, by API and by page. The requests run in this
process, so the figures leave out the web server, whose cost is the same for both and would lower the ratio.
"""

import time
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import fmean
from typing import Any
from unittest import mock

from django.contrib.auth import get_user_model
from django.test import Client

from benchmarks.speed import SITE, STACK
from games.work import enqueue
from rules_engine import rounds
from tests.cast import seen_by, start_table

# About one match.
MOVES = 290
SLUGS = ("four-kingdoms", "four-kingdoms-match")


def costs(slug: str, clients: dict[Any, Client], by_page: bool) -> Iterator[float]:
    """The CPU seconds of each move, through one game after another."""
    rng = Random(0)
    for seed in count():
        table = start_table(slug, *clients, seed=seed)
        while awaited := [seat.user for seat in seen_by(table, None).table.all_seats if seat.awaited]:
            user = rng.choice(awaited)
            seen = seen_by(table, user)
            sent = {"move": rng.choice(seen.choices).move, "prompt": seen.prompt}
            after = f"&after={number}" if (number := rounds.round_of(sent["move"])) else ""
            began = time.process_time()
            if by_page:
                address = f"/tables/{table.id}/move/?step={seen.step_count}{after}"
                answer = clients[user].post(
                    address, sent, headers={"HX-Request": "true", "Kingpost-Follow": "1"}
                )
            else:
                answer = clients[user].post(f"/api/v1/tables/{table.id}/moves/", sent, "application/json")
            yield time.process_time() - began
            assert answer.status_code == 200
            assert seen_by(table, user).step_count > seen.step_count


def main() -> None:
    by_api, by_page = {}, {}
    for name in ("north", "east", "south", "west"):
        token, user = SITE.adduser(name), get_user_model().objects.get(username=name)
        by_api[user] = Client(headers={"Host": "127.0.0.1", "Authorization": f"Bearer {token}"})
        by_page[user] = Client(headers={"Host": "127.0.0.1"})
        by_page[user].force_login(user)
    for way, clients in (("API", by_api), ("page", by_page)):
        streams = [costs(slug, clients, clients is by_page) for slug in SLUGS]
        pairs = [[next(stream) for stream in streams] for _ in range(MOVES)]
        # The first moves import modules and compile templates.
        ordinary, match = map(fmean, zip(*pairs[5:], strict=True))
        print(
            f"By {way} on {STACK}: {match / ordinary:.2f} times, "
            f"{match * 1000:.1f} ms against {ordinary * 1000:.1f} ms"
        )


if __name__ == "__main__":
    with mock.patch.object(enqueue, "send"):
        main()
