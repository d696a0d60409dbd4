"""What a match's mail says in place of one position: each round that awaits its reader, with its choices."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.notices.email import match_choices
from games.perspective import Choice, Perspective, RoundChoices
from rules_engine.sentences import Addressed


@dataclass(frozen=True)
class WaitingRound:
    heading: str
    lines: list[str]
    choices: dict[str, Choice]
    # It came after the turn began, so the deadline is not for it.
    can_wait: bool


def context(seen: Perspective, offered: Mapping[int, RoundChoices]) -> dict[str, Any]:
    match = seen.table.game.match
    assert match
    names = Addressed(seen.table.names, seen.number)
    words = [match.round_game.wording.describe(view, names) for view in match.views(seen.view)]
    waiting = [
        WaitingRound(
            heading=words[number - 1][0],
            lines=list(words[number - 1][1:]),
            choices=match_choices.coded(number, asked.choices),
            can_wait=seen.deadline is not None and number not in seen.rounds_owed,
        )
        for number, asked in offered.items()
    ]
    # The match's description ends with the rounds that await its reader. Cut them: `waiting` has them.
    in_rounds = sum(len(words[number - 1]) for number in seen.my_rounds)
    return {
        "position": [(False, seen.description[: len(seen.description) - in_rounds])],
        "waiting_rounds": waiting,
        "example": next((code for one in waiting for code in one.choices), ""),
        "finished_rounds": [" ".join(words[one.number - 1]) for one in seen.rounds if one.finished],
    }
