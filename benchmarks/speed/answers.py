"""How long a player waits for each move of a bot, in all five games, on an idle site.

python -m benchmarks.speed.answers [--postgres]
"""

import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any

from benchmarks.speed import SITE, STACK
from games.models import Entry
from tests.harness.remote import Remote

MOVES = 15


def waits(player: Remote, game: dict[str, Any], level: str) -> Iterator[float]:
    """The seconds from the previous log entry to each bot move. The first includes the worker's warm-up."""
    bots = [{"bot": level}] * (min(game["seats"]) - 1)
    table = player.post("tables/", {"game": game["slug"], "seats": [{"user": "north"}, *bots]})
    moves = 0
    while table["status"] == "playing" and moves < MOVES:
        if table["my_turn"]:
            player.move(table)
            moves += 1
        time.sleep(0.2)
        table = player.get(f"tables/{table['id']}/")
    for before, entry in pairwise(Entry.objects.filter(table=table["id"]).order_by("number")):
        if entry.by == Entry.By.BOT:
            yield (entry.created_at - before.created_at).total_seconds()


def main() -> None:
    SITE.start()
    player = Remote(SITE, SITE.adduser("north"))
    time.sleep(5)
    for level in ("hard", "easy"):
        found = [wait for game in player.get("games/")["results"] for wait in waits(player, game, level)]
        print(
            f"{level} on {STACK}: {len(found)} moves, median {median(found):.3f} s, worst {max(found):.3f} s"
        )


if __name__ == "__main__":
    main()
