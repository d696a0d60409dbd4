"""Whether costs stay flat: late in a game against early, and with many live tables against 1,000.

    python -m benchmarks.speed.scale [--postgres] [--tables 100000]

Requests go through Django's whole handler in this process, one at a time, and the medians are compared.
The two sizes are two databases, timed in turns.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from django.db import connection
from django.test import Client

from benchmarks.speed import STACK, crowd
from benchmarks.speed.scripts import Call, people, scripted_game
from games.models import Notice, Table
from games.tasks.sweep import sweep
from tests.cast import play_on, start_table

GAMES, ROUNDS, SAMPLE = 3, 15, 20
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


def copy_database() -> str:
    """Gives the name of the copy."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [f"{name}_copy"])
    else:
        use_database("postgres")
        connection.cursor().execute(f"CREATE DATABASE {name}_copy TEMPLATE {name}")
        use_database(name)
    return f"{name}_copy"


def use_database(name: str) -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    connection.settings_dict["NAME"] = name


def many_against_few(count: int) -> None:
    users = people("model")
    model = play_on(start_table("four-kingdoms", *users), until=lambda table: table.log_length > 1)
    players, browser = people("timed"), Client(headers={"Host": "127.0.0.1"})
    scripts = [scripted_game(players, seed, SAMPLE) for seed in range(ROUNDS)]
    browser.force_login(players[0])
    Notice.objects.update(mail_due_at=None)
    crowd.copy_people(users[0], max(crowd.PEOPLE, count // 5))
    crowd.copy_table(model, range(1000))
    many, few = connection.settings_dict["NAME"], copy_database()
    crowd.copy_table(model, range(1000, count), max(crowd.PEOPLE, count // 5))
    live = Table.objects.filter(status=Table.Status.PLAYING).count()
    print(f"{live:,} live tables take {bytes_stored() / 1e9:.1f} GB", flush=True)
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for script in scripts:
        for name in (few, many):
            use_database(name)
            assert browser.get("/").status_code == 200
            times["A move"][name] += map(send, script)
            Notice.objects.filter(mail_due_at__isnull=False).update(mail_due_at=None)
            times["The home page"][name] += (timed(partial(browser.get, "/")) for _ in range(SAMPLE))
            times["An idle sweep"][name] += (timed(sweep.run) for _ in range(SAMPLE))
    for what, by_name in times.items():
        medians = (statistics.median(by_name[name]) for name in (few, many))
        report(f"{what} with {count:,} tables against 1,000", *medians)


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
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="use PostgreSQL and Redis")
    parser.add_argument("--tables", type=int, default=100_000, help="how many the large database has")
    options = parser.parse_args()
    late_against_early()
    print(f"A finished Four Kingdoms game takes {finished_game_bytes() // 1000} KB", flush=True)
    many_against_few(options.tables)


def finished_game_bytes() -> int:
    users, before = people("whole"), bytes_stored()
    for seed in range(GAMES):
        play_on(start_table("four-kingdoms", *users, seed=seed))
    return (bytes_stored() - before) // GAMES


if __name__ == "__main__":
    main()
