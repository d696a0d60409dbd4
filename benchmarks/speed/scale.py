"""Whether costs stay flat: late in a game against early, and with 100,000 live tables against 1,000.

    python -m benchmarks.speed.scale [--postgres]

Requests go through Django's whole handler in this process, one at a time, and the medians are compared.
The two sizes cannot be timed in turns, so each sample is also divided by a fixed request timed just after it.
"""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

from django.db import connection
from django.test import Client

from benchmarks.speed import STACK, crowd
from benchmarks.speed.scripts import Call, people, scripted_game
from games.models import Notice
from games.tasks.sweep import sweep
from tests.cast import play_on, start_table

GAMES, SAMPLE = 5, 20
client = Client(headers={"Host": "127.0.0.1"})


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def send(call: Call) -> float:
    def post() -> None:
        headers = {"Authorization": f"Bearer {call.token}"}
        assert client.post(call.path, call.body, "application/json", headers=headers).status_code == 200

    return timed(post)


def late_against_early() -> None:
    early, late = [], []
    for seed in range(GAMES):
        old, new = (scripted_game(people(f"{age}{seed}"), seed) for age in ("old", "new"))
        for call in old[: -SAMPLE - 1]:
            send(call)
        for young_call, old_call in zip(new[:SAMPLE], old[-SAMPLE - 1 :], strict=False):
            early.append(send(young_call))
            late.append(send(old_call))
    report(
        "A move late in Four Kingdoms against an early one", statistics.median(early), statistics.median(late)
    )


def sampled(times: Iterable[float]) -> tuple[float, float]:
    """The median time in milliseconds, and as a multiple of the time to load a page that reads no table."""
    pairs = [(taken, timed(partial(client.get, "/rules/jocasta/"))) for taken in times]
    return statistics.median(ms for ms, _ in pairs), statistics.median(ms / stick for ms, stick in pairs)


def costs(name: str) -> dict[str, tuple[float, float]]:
    users = people(name)
    scripts = [scripted_game(users, seed, SAMPLE) for seed in range(GAMES)]
    browser = Client(headers={"Host": "127.0.0.1"})
    browser.force_login(users[0])
    assert browser.get("/").status_code == client.get("/rules/jocasta/").status_code == 200
    moves = sampled(send(call) for script in scripts for call in script)
    Notice.objects.filter(mail_due_at__isnull=False).update(mail_due_at=None)
    return {
        "A move": moves,
        "The home page": sampled(timed(partial(browser.get, "/")) for _ in range(100)),
        "An idle sweep": sampled(timed(sweep.run) for _ in range(100)),
    }


def report(what: str, base: float, compared: float) -> None:
    print(f"{what} on {STACK}: {compared / base:.2f} ({compared:.1f} ms against {base:.1f})", flush=True)


def bytes_stored() -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with connection.cursor() as cursor:
        cursor.execute(
            sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())"
        )
        return cursor.fetchone()[0]


def main() -> None:
    late_against_early()
    print(f"A finished Four Kingdoms game takes {finished_game_bytes() // 1000} KB")
    users = people("model")
    model = play_on(start_table("four-kingdoms", *users), until=lambda table: table.log_length > 5)
    Notice.objects.update(mail_due_at=None)
    crowd.copy_people(users[0])
    crowd.copy_table(model, range(1000))
    few = costs("few")
    crowd.copy_table(model, range(1000, 100_000))
    for what, (ms, yardsticks) in costs("many").items():
        report(f"{what} with 100,000 tables against 1,000", few[what][0], ms)
        print(f"  allowing for the machine's drift: {yardsticks / few[what][1]:.2f}")


def finished_game_bytes() -> int:
    users, before = people("whole"), bytes_stored()
    for seed in range(GAMES):
        play_on(start_table("four-kingdoms", *users, seed=seed))
    return (bytes_stored() - before) // GAMES


if __name__ == "__main__":
    main()
