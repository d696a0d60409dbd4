"""A bot that accepts every invitation and plays any game at random, from one feed.

    KINGPOST_TOKEN=kp_... python bot.py http://127.0.0.1:8000

It saves nothing: whenever it starts or loses its place, it asks the site what awaits it.
"""

import json
import os
import random
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = f"{sys.argv[1].rstrip('/')}/api/v1/"
HEADERS = {"Authorization": f"Bearer {os.environ['KINGPOST_TOKEN']}", "Content-Type": "application/json"}


def call(path: str, body: object = None) -> Any:
    """The answer, or None if refused. A move carries its prompt, so sending it again is safe."""
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(Request(API + path, data, HEADERS), timeout=45) as answer:
                return json.load(answer)
        except HTTPError as error:
            problem = f"{path}: {error.code} {error.read().decode()}"
            if error.code == 401 or "lacks the" in problem:
                sys.exit(problem)
            print(problem, file=sys.stderr)
            if error.code not in (429, 502, 503, 504) or "table_damaged" in problem:
                return None
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException):
            time.sleep(1)


def attend(table: Any) -> None:
    if table is None or table["my_seat"] is None or table["status"] not in ("waiting", "playing"):
        return
    seat = table["seats"][table["my_seat"]]
    if seat["status"] == "invited":
        table = call(f"tables/{table['id']}/join/", {})
    elif seat["stand_in"] == "holding" and not seat["left"]:
        table = call(f"tables/{table['id']}/take-back/", {})
    # One `your_turn` covers a whole turn, which may be several moves.
    while table and table["legal_moves"]:
        move = random.choice(table["legal_moves"])["move"]  # Be cleverer here, with table["view"].
        moved = call(f"tables/{table['id']}/moves/", {"move": move, "prompt": table["prompt"]})
        table = moved or call(f"tables/{table['id']}/")


def catch_up() -> str:
    # The cursor comes first, so that nothing falls between the lists and the feed.
    cursor: str = call("events/?after=now")["cursor"]
    for path in ("tables/?status=waiting", "tables/?status=playing"):
        while path:
            page = call(path)
            for table in page["results"]:
                attend(table)
            path = (page["next"] or "").partition("/api/v1/")[2]
    return cursor


cursor = catch_up()
while True:
    if (feed := call(f"events/?after={cursor}&wait=30")) is None:
        cursor = catch_up()
        continue
    for event in feed["results"]:
        if event["type"] in ("invited", "your_turn", "timed_out"):
            attend(call(f"tables/{event['table']}/"))
    cursor = feed["cursor"]
