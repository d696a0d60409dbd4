"""Which games a bot plays, and whose invitations it accepts."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Policy:
    """An empty set allows all."""

    games: frozenset[str] = frozenset()
    # Usernames in lower case.
    inviters: frozenset[str] = frozenset()
    # Which invitations: `all`, `rated`, `unrated`, or `none`, which leaves them unanswered.
    accept: str = "all"
    most_tables: int | None = None

    def plays(self, table: dict[str, Any]) -> bool:
        return not self.games or table["game"] in self.games

    def objection(self, table: dict[str, Any]) -> str:
        """Why the invitation to this table is to be declined, or ""."""
        if not self.plays(table):
            return "it is not a game that --game names"
        if self.inviters and (table["creator"] or "").lower() not in self.inviters:
            return "it is not from anyone that --from names"
        if self.accept == ("unrated" if table["rated"] else "rated"):
            return f"it is not {self.accept}"
        return ""
