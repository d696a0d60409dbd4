"""Copies of the example bot play each other on a real site, while one of them and the site are killed."""

import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack

from rules_engine import registry
from tests.harness.environment import ROOT, clean_environment
from tests.harness.programs import wait_for
from tests.harness.remote import Remote

BOT = ROOT / "examples/bot.py"
NAMES = ("north", "east", "south")
_ADD_USERS = """
from accounts import models, tokens
for name in {names}:
    print(tokens.issue(models.User.objects.create_user(name, name + "@example.org"), "test")[1])
"""


def add_users(site, *names):
    """Their tokens. One command for all of them, as each takes seconds to start."""
    return site.command("shell", "-c", _ADD_USERS.format(names=names)).stdout.splitlines()[-len(names) :]


def play(site, games, timeout):
    """Opens a table for each game and returns east's events by type once all have ended.

    There is no clock and no stand-in, so one missed turn would leave its table unfinished for good.
    """
    web = site.start("web")
    tokens = dict(zip(NAMES, add_users(site, *NAMES), strict=True))
    north, east, _ = (Remote(site, token) for token in tokens.values())
    cursor, events = "0", Counter()

    def seen(kind):
        nonlocal cursor
        time.sleep(0.2)
        if (answer := east.call("GET", f"events/?after={cursor}&limit=1000")).ok:
            cursor = answer.json()["cursor"]
            events.update(event["type"] for event in answer.json()["results"])
        return events[kind]

    with ExitStack() as stack:

        def start_bot(name):
            environment = clean_environment(KINGPOST_TOKEN=tokens[name], no_proxy="*")
            bot = stack.enter_context(subprocess.Popen([sys.executable, BOT, site.url], env=environment))
            stack.callback(bot.kill)
            return bot

        bot = start_bot("east")
        for number, game in enumerate(games):
            seats = [{"user": name} for name in NAMES[: min(registry.find(game).seat_counts)]]
            north.post("tables/", {"game": game, "seats": seats, "clock": None})
            if number == len(games) // 2:
                # The other invitations, and north's first moves, come while it is dead.
                wait_for(lambda: seen("started"), "the bot to accept an invitation")
                bot.kill()
        start_bot("north"), start_bot("south")
        bot = start_bot("east")
        wait_for(lambda: seen("your_turn") >= 3 * len(games), "play to be under way", timeout)
        for process in (bot, web):
            process.kill()
            process.wait()
        site.start("web", "--no-migrate")
        start_bot("east")
        wait_for(lambda: seen("game_over") == len(games), "every table to finish", timeout)
    return events
