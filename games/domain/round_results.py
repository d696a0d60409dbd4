"""What a table with a shared deal keeps of each finished round, so that standings need no replay."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from rules_engine.protocol import RoundStatus

# By the round's number as text: its `scores` by seat, and the time `at` which it ended.
Stored = dict[str, Any]


def noted(stored: Stored, rounds: Iterable[RoundStatus], now: datetime) -> Stored:
    """`stored`, with any round that has just finished."""
    at = now.astimezone(UTC).isoformat()
    return {
        str(one.number): {"scores": list(one.scores), "at": at} for one in rounds if one.finished
    } | stored


def margin(stored: Stored, number: int, before: datetime | None = None) -> int | None:
    """The score of seat 0's side less that of seat 1's, or None if the round had not finished by then."""
    found = stored.get(str(number))
    if found is None or (before and datetime.fromisoformat(found["at"]) >= before):
        return None
    return int(found["scores"][0] - found["scores"][1])
