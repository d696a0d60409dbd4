"""All that one seat, or a spectator, knows of a match. Field names are part of the public API."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from rules_engine.titles.four_kingdoms.imagine import imagine as imagine_round
from rules_engine.titles.four_kingdoms.match import rules
from rules_engine.titles.four_kingdoms.match.rules import MatchState
from rules_engine.titles.four_kingdoms.view import View
from rules_engine.titles.four_kingdoms.view import view as view_round


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchView:
    seat: Annotated[int | None, "The viewer's seat. Null for a spectator."]
    players: Annotated[int, "3, or 4 with seats 0 and 2 against 1 and 3."]
    gold: Annotated[tuple[int, ...], "By seat, its side's gold from the finished rounds."]
    battles_won: Annotated[tuple[int, ...], "By seat, the battles that its side has won in all rounds."]
    rounds: Annotated[tuple[View, ...], "Each round as a view of the ordinary game, round 1 first."]

    def round(self, number: int | None) -> View | None:
        return self.rounds[number - 1] if number and number <= len(self.rounds) else None


def view(state: MatchState, seat: int | None) -> MatchView:
    return MatchView(
        seat=seat,
        players=state.rounds[0].players,
        gold=rules.gold(state),
        battles_won=rules.battles(state),
        rounds=tuple(view_round(one, seat) for one in state.rounds),
    )


def imagine(view: MatchView, rng: Random) -> MatchState:
    return MatchState(tuple(imagine_round(one, rng) for one in view.rounds))
