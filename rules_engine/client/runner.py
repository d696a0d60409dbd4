"""Plays a bot file at all of an account's tables, from the feed.

It saves nothing. Whenever it starts or loses its place, it asks the site what awaits it.
"""

import time
from random import Random
from typing import Any

from rules_engine.bots.files import BotError, BotFile
from rules_engine.client.invitations import Policy
from rules_engine.client.site import Refused, Site
from rules_engine.phrases import printable

Table = dict[str, Any]

FEED_WAIT = 30
# While a table is stuck, the feed is left this often to see whether the file has been saved.
STUCK_WAIT = 2
RETRY_SECONDS = 300
# A refused move usually means that the table moved on. This many in a row mean something else.
MOST_REFUSALS = 3
_OUT_OF_DATE = ("stale_prompt", "not_your_turn", "wrong_status")
_UNFINISHED = ("waiting", "playing")


class Runner:
    def __init__(self, site: Site, bot: BotFile, policy: Policy, rng: Random) -> None:
        self.site, self.bot, self.policy, self.rng = site, bot, policy, rng
        self.say = site.say
        self.cursor: str | None = None
        # The ids of the unfinished tables where it has taken a seat, and of invitations that wait for room.
        self.seated: set[str] = set()
        self.deferred: dict[str, None] = {}
        # When to try again, for each table where something failed.
        self.stuck: dict[str, float] = {}
        self.saved_at = self._saved_at()

    def run(self, until_done: bool = False) -> None:
        """With `until_done`, it returns once every table has ended or is stuck."""
        self.catch_up()
        while not until_done or self.seated - self.stuck.keys():
            self.read_feed(STUCK_WAIT if self.stuck else FEED_WAIT)

    def catch_up(self) -> None:
        # The cursor comes first, so that nothing falls between the lists and the feed.
        self.cursor = self.site.get("events/?after=now")["cursor"]
        tables = [t for status in _UNFINISHED for t in self.site.listed(f"tables/?status={status}&limit=200")]
        self.seated = {table["id"] for table in tables if self._is_mine(table)}
        for table in sorted(tables, key=lambda table: table["deadline"] or "never"):
            self._attend(table["id"], table)

    def read_feed(self, wait: int) -> None:
        """Waits for news, and attends to each table that has some or is due another try."""
        try:
            feed = self.site.get(f"events/?after={self.cursor}&wait={wait}")
        except Refused as refusal:
            if refusal.status in (401, 403):
                raise
            # The cursor is too old, or the site was restored.
            self.site.sleep(1)
            self.catch_up()
            return
        self._reload_if_saved()
        due = [table_id for table_id, at in self.stuck.items() if at <= time.monotonic()]
        for table_id in dict.fromkeys([*due, *(event["table"] for event in feed["results"])]):
            if table_id:
                self._attend(table_id)
        for table_id in list(self.deferred):
            if self._has_room():
                self._attend(table_id)
        self.cursor = feed["cursor"]

    def _attend(self, table_id: str, table: Table | None = None) -> None:
        """A failure at one table leaves that table waiting, and the others go on."""
        self.stuck.pop(table_id, None)
        try:
            self._serve(table or self.site.get(f"tables/{table_id}/"))
        except BotError as error:
            self._put_off(table_id, f"{error}\nThat table waits. Save {self.bot.name} to try again.")
        except Refused as refusal:
            if refusal.status == 401 or "lacks the" in str(refusal):
                raise
            self.deferred.pop(table_id, None)
            if refusal.status == 404:
                self.seated.discard(table_id)
            else:
                self._put_off(table_id, str(refusal))

    def _put_off(self, table_id: str, trouble: str) -> None:
        self.stuck[table_id] = time.monotonic() + RETRY_SECONDS
        self.say(f"{self.site.url}/tables/{table_id}/: {trouble}")

    def _serve(self, table: Table) -> None:
        if table["status"] == "waiting" and _seat(table).get("status") == "invited":
            table = self._answer_invitation(table)
        else:
            self.deferred.pop(table["id"], None)
        if self._is_mine(table):
            self.seated.add(table["id"])
            if _seat(table)["stand_in"] == "holding":
                table = self.site.post(f"tables/{table['id']}/take-back/", {})
            table = self._take_turn(table)
        if table["id"] in self.seated and not self._is_mine(table):
            self.seated.remove(table["id"])
            self._report(table, table["result"] or "The table is over for you.")

    def _is_mine(self, table: Table) -> bool:
        seat = _seat(table)
        taken = seat.get("status") == "taken" and not seat["left"]
        return taken and table["status"] in _UNFINISHED and self.policy.plays(table)

    def _has_room(self) -> bool:
        return self.policy.most_tables is None or len(self.seated) < self.policy.most_tables

    def _answer_invitation(self, table: Table) -> Table:
        path, inviter = f"tables/{table['id']}", table["creator"] or "the site"
        if self.policy.accept == "none":
            return table
        if objection := self.policy.objection(table):
            self.site.post(f"{path}/decline/", {})
            self._report(table, f"Declined an invitation from {inviter}: {objection}.")
        elif self._has_room():
            table = self.site.post(f"{path}/join/", {})
            self.deferred.pop(table["id"], None)
            self._report(table, f"Accepted an invitation from {inviter}.")
        elif table["id"] not in self.deferred:
            self.deferred[table["id"]] = None
            self._report(table, f"An invitation from {inviter} waits until another table ends.")
        return table

    def _take_turn(self, table: Table) -> Table:
        """One turn may be several moves. Asides are offered only in turn, as they are in the arena."""
        refusals = 0
        if table["my_turn"] and table["view"] is None:
            # A list leaves out the position of a damaged table. Asking for the table itself says why.
            table = self.site.get(f"tables/{table['id']}/")
        while table["my_turn"] and table["view"] is not None:
            moves = [choice["move"] for choice in table["legal_moves"]]
            move = self.bot.choose(table["game"], table["view"], moves, self.rng)
            try:
                body = {"move": move, "prompt": table["prompt"]}
                table, refusals = self.site.post(f"tables/{table['id']}/moves/", body), 0
            except Refused as refusal:
                if refusal.code in ("illegal_move", "invalid"):
                    raise self.bot.illegal(move, str(refusal), moves) from None
                refusals += 1
                if refusal.code not in _OUT_OF_DATE or refusals == MOST_REFUSALS:
                    raise
                table = self.site.get(f"tables/{table['id']}/")
        return table

    def _reload_if_saved(self) -> None:
        if (saved_at := self._saved_at()) == self.saved_at:
            return
        self.saved_at = saved_at
        try:
            self.bot.load()
        except BotError as error:
            self.say(f"{error}\nThe version from before plays on.")
        else:
            self.say(f"Loaded {self.bot.name} again.")
            self.stuck = dict.fromkeys(self.stuck, 0.0)

    def _saved_at(self) -> int:
        try:
            return self.bot.path.stat().st_mtime_ns
        except OSError:
            return 0

    def _report(self, table: Table, news: str) -> None:
        self.say(printable(f"{self.site.url}/tables/{table['id']}/ ({table['game']}): {news}"))


def _seat(table: Table) -> dict[str, Any]:
    return {} if table["my_seat"] is None else dict(table["seats"][table["my_seat"]])
