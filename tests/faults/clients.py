"""Clients that play over the API, retry as the API's docs allow, and write down all that they were told."""

import threading
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field

import requests

from rules_engine import rounds
from tests.harness.remote import Remote

PATIENCE_SECONDS = 120
NORTH, SOUTH, EAST, WEST = ({"user": name} for name in ("north", "south", "east", "west"))
BOT = {"bot": "easy"}
# The last has no bot, so that it can go on while the queue is down.
LINE_UPS = [
    ("four-kingdoms", [NORTH, BOT, SOUTH, BOT]),
    ("four-kingdoms-match", [NORTH, SOUTH, BOT]),
    ("kingdom-battle", [NORTH, BOT]),
    ("suit-game", [SOUTH, BOT, NORTH]),
    ("jocasta", [SOUTH, BOT]),
    ("john-o-groats", [NORTH, BOT]),
    ("suit-game", [WEST, SOUTH]),
]
OPTIONS = {"four-kingdoms-match": {"laps": "1"}}


@dataclass
class Ledger:
    # The move that was sent, and then acknowledged, for each table and prompt.
    sent: dict[tuple[str, str], str] = field(default_factory=dict)
    acknowledged: dict[tuple[str, str], str] = field(default_factory=dict)
    # For each table that was played, one of its people.
    played: dict[str, str] = field(default_factory=dict)
    tournaments: list[str] = field(default_factory=list)
    left_open: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    # The status and path of every answer. The status is 0 where none came.
    answers: list[tuple[int, str]] = field(default_factory=list)
    # When the latest move to be acknowledged was sent.
    latest_move_at: float = 0
    faults_over: threading.Event = field(default_factory=threading.Event)
    abandoned: threading.Event = field(default_factory=threading.Event)

    def statuses(self):
        return Counter(status for status, _ in self.answers)


class Client:
    def __init__(self, rig, ledger, name):
        self.ledger, self.name = ledger, name
        self.site_url = rig.site.url
        self.session = Remote(rig.site, rig.tokens[name]).session

    def once(self, method, path, body=None, headers=None, timeout=30):
        """The answer, or None if the connection failed."""
        try:
            answer = self.session.request(
                method, self.site_url + path, json=body, headers=headers, timeout=timeout
            )
        except requests.RequestException:
            answer = None
        self.ledger.answers.append((0 if answer is None else answer.status_code, path))
        return answer

    def call(self, method, path, body=None, headers=None):
        """Sends the same request until the site has dealt with it. A refusal is a failure."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and not self.ledger.abandoned.is_set():
            answer = self.once(method, f"/api/v1/{path}", body, headers)
            if answer is not None and answer.status_code < 500:
                assert answer.ok, f"{method} {path} {body}: {answer.status_code} {answer.text}"
                return answer.json()
            time.sleep(0.3)
        raise TimeoutError(f"{method} {path} was never dealt with.")

    def open(self, game, seats):
        body = {"game": game, "seats": seats, "seating": "listed", "visibility": "public"}
        body["options"] = OPTIONS.get(game, {})
        return self.call("POST", "tables/", body, {"Idempotency-Key": uuid.uuid4().hex})["id"]

    def move(self, table, random):
        move = random.choice(table["legal_moves"])["move"]
        # In a match, a move may quote its round's prompt instead.
        prompts = [one["prompt"] for one in table["my_rounds"] if one["number"] == rounds.round_of(move)]
        key = (table["id"], random.choice([table["prompt"], *prompts]))
        self.ledger.sent[key] = move
        sent_at = time.monotonic()
        # Now and then a client misses the answer, and asks again.
        for _ in range(2 if random.random() < 0.1 else 1):
            after = self.call("POST", f"tables/{table['id']}/moves/", {"move": move, "prompt": key[1]})
            self.ledger.acknowledged[key] = move
        self.ledger.latest_move_at = max(self.ledger.latest_move_at, sent_at)
        return after


def play(rig, ledger, game, seats, random, pace):
    """Plays one table after another until the faults are over, and the last one to its end."""
    people = [Client(rig, ledger, seat["user"]) for seat in seats if "user" in seat]
    while not ledger.faults_over.is_set():
        table_id = people[0].open(game, seats)
        ledger.played[table_id] = people[0].name
        for person in people[1:]:
            person.call("POST", f"tables/{table_id}/join/")
        finish(ledger, table_id, people, random, pace)


def finish(ledger, table_id, people, random, pace):
    """Gives up on a table only if it stands still once the faults are over."""
    moved_at = faults_at = time.monotonic()
    while time.monotonic() - max(moved_at, faults_at) < PATIENCE_SECONDS:
        if not ledger.faults_over.is_set():
            faults_at = time.monotonic()
        for person in people:
            table = person.call("GET", f"tables/{table_id}/")
            while table["legal_moves"]:
                table, moved_at = person.move(table, random), time.monotonic()
                ledger.faults_over.wait(pace)
            if table["status"] == "finished":
                return
        # The longer a table is still, the less often a client looks.
        time.sleep(min(0.02 + (time.monotonic() - moved_at) / 4, 1))


def leave_a_turn_open(rig, ledger):
    """The bot moves first, and east never does."""
    ledger.left_open.append(Client(rig, ledger, "east").open("john-o-groats", [BOT, EAST]))


def browse(rig, ledger, pace):
    """Asks for what players read between moves. Any answer will do, except a 500."""
    east = Client(rig, ledger, "east")
    while not ledger.faults_over.is_set():
        tables = [f"/tables/{table_id}/" for table_id in [*ledger.left_open[-1:], *ledger.damaged]]
        feeds = ["/api/v1/tables/?turn=mine", "/api/v1/events/?after=now&wait=1"]
        for path in ["/healthz", *feeds, *tables, *(f"/api/v1{page}" for page in tables)]:
            east.once("GET", path)
            ledger.faults_over.wait(pace)
