"""Thief: stealing the deal and watching for it, both in secret and at any time in a round."""

from dataclasses import replace

from rules_engine.protocol import Moves, Step, to_seats
from rules_engine.titles.four_kingdoms.events import TheftTried, WatchKept
from rules_engine.titles.four_kingdoms.state import Phase, Ploys, State, Theft, partner_of, team_of, with_item

ASIDES = frozenset({"steal", "watch"})


def asides(state: State, seat: int) -> Moves:
    if not state.options.thief or state.phase is Phase.OVER:
        return ()
    ploys = state.ploys[team_of(seat)]
    if team_of(seat) == team_of(state.dealer):
        return ("steal",) if ploys.thefts_left and ploys.stolen_by is None else ()
    return ("watch",) if ploys.watches_left and ploys.watched_by is None else ()


def steal(state: State, seat: int) -> Step[State]:
    ploys = state.ploys[team_of(seat)]
    spent = replace(ploys, thefts_left=ploys.thefts_left - 1, stolen_by=seat)
    return _secretly(state, seat, spent, TheftTried(seat))


def watch(state: State, seat: int) -> Step[State]:
    ploys = state.ploys[team_of(seat)]
    spent = replace(ploys, watches_left=ploys.watches_left - 1, watched_by=seat)
    return _secretly(state, seat, spent, WatchKept(seat))


def _secretly(state: State, seat: int, ploys: Ploys, event: object) -> Step[State]:
    state = replace(state, ploys=with_item(state.ploys, team_of(seat), ploys))
    return Step(state, (to_seats(event, seat, partner_of(seat)),), same_turn=seat == state.turn)


def theft(state: State) -> Theft | None:
    """How this round's theft ends, if there was one."""
    if all(team.stolen_by is None for team in state.ploys):
        return None
    return Theft.SUCCEEDED if all(team.watched_by is None for team in state.ploys) else Theft.CAUGHT


def for_next_round(ploys: tuple[Ploys, ...]) -> tuple[Ploys, ...]:
    return tuple(Ploys(team.thefts_left, team.watches_left) for team in ploys)
