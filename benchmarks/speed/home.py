"""Whether the home page's cost stays flat: for someone at 500 live tables against someone at 50.

    python -m benchmarks.speed.home [--postgres]

Half of each person's tables await them. The two pages are loaded in turns, and CPU times are compared.
"""

import statistics
import time

from django.test import Client

from benchmarks.speed import STACK
from benchmarks.speed.scripts import people
from tests.cast import start_table

SAMPLE = 60


def logged_in_at(count: int) -> Client:
    users = people(f"of{count}")
    for number in range(count):
        start_table("jocasta", *(users[:2] if number % 2 else users[1::-1]), seed=number)
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(users[0])
    return client


def cpu_ms(client: Client) -> float:
    started = time.process_time()
    assert client.get("/").status_code == 200
    return (time.process_time() - started) * 1000


def main() -> None:
    clients = logged_in_at(50), logged_in_at(500)
    few, many = map(statistics.median, zip(*[[*map(cpu_ms, clients)] for _ in range(SAMPLE)], strict=True))
    print(f"At 500 tables against 50, on {STACK}: {many / few:.2f} ({many:.1f} ms against {few:.1f})")


if __name__ == "__main__":
    main()
