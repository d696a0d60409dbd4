"""The example bot plays 200 tables from one feed, while being killed: python -m benchmarks.example_bot"""

import tempfile
import time

from tests.clients import bot_trial
from tests.harness.site import Site

TABLES = {"suit-game": 188, "john-o-groats": 3, "kingdom-battle": 3, "four-kingdoms": 3, "jocasta": 3}


def main() -> None:
    games = [game for game, count in TABLES.items() for _ in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        site, began = Site(folder, KINGPOST_API_RATE="100/sec"), time.monotonic()
        try:
            events = bot_trial.play(site, games, timeout=900)
        finally:
            site.stop()
    print(f"{events['game_over']} of {len(games)} tables finished, {events['your_turn']} turns, ", end="")
    print(f"{time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
