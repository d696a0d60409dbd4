"""The end of a round: gold, the end of the game, and who deals next."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.protocol import Chance, Outcome, Reason, Seats, Step, to_all
from rules_engine.titles.four_kingdoms import dealing, thief
from rules_engine.titles.four_kingdoms.events import DealStolen, RoundScored, TheftCaught
from rules_engine.titles.four_kingdoms.state import (
    GOLD_TO_WIN,
    HAND_SIZE,
    Phase,
    RoundResult,
    State,
    Theft,
    battles_won,
    left_of,
    next_number,
    partner_of,
    side_of,
    sides,
)

REASONS = {
    "team_gold": Reason(f"The first team to reach {GOLD_TO_WIN} gold wins."),
    "gold": Reason(f"The first to lead alone with {GOLD_TO_WIN} gold or more wins."),
    "team_gold_5": Reason("The first team to reach 5 gold wins."),
    "gold_5": Reason("The first to lead alone with 5 gold or more wins."),
}


def gold_won(won: Sequence[int], crowner: int, crusade: bool) -> tuple[int, ...]:
    """Each seat's gold for a round, given the battles that each won."""
    seats, gold = _team_award(won, crowner, crusade) if len(won) == 4 else _lone_award(won, crowner)
    return tuple(gold if seat in seats else 0 for seat in range(len(won)))


def _team_award(won: Sequence[int], crowner: int, crusade: bool) -> tuple[Seats, int]:
    team = side_of(crowner, 4)
    battles = sum(won[seat] for seat in team)
    if battles == HAND_SIZE[4]:
        return team, 4 if crusade else 2
    if battles >= 3:
        return team, 1
    return side_of(left_of(crowner, 4), 4), 2


def _lone_award(won: Sequence[int], crowner: int) -> tuple[Seats, int]:
    most = max(won)
    if won.count(most) > 1:
        return tuple(seat for seat in range(3) if seat != crowner), 1
    best = won.index(most)
    return (best,), 1 if best == crowner and most < HAND_SIZE[3] else 2


def winners(gold: Sequence[int], gold_to_win: int | None = GOLD_TO_WIN) -> Seats:
    """The side that leads alone with enough gold, if there is one."""
    most = max(gold)
    leaders = [side for side in sides(len(gold)) if gold[side[0]] == most]
    return leaders[0] if gold_to_win and most >= gold_to_win and len(leaders) == 1 else ()


def outcome(state: State) -> Outcome | None:
    if state.phase is not Phase.OVER:
        return None
    code = "team_gold" if state.players == 4 else "gold"
    if state.gold_to_win != GOLD_TO_WIN:
        code += f"_{state.gold_to_win}"
    return Outcome.of(winners(state.gold, state.gold_to_win), code, REASONS)


def end_round(state: State, chance: Chance) -> Step[State]:
    result = _result(state)
    state = replace(
        state,
        gold=_added(state.gold, result.gold_won),
        finished_rounds=(*state.finished_rounds, result),
        ploys=thief.for_next_round(state.ploys),
    )
    told = [to_all(RoundScored(result))]
    if result.theft is Theft.CAUGHT:
        told.append(to_all(TheftCaught(side_of(state.dealer, state.players))))
    if state.gold_to_win is None or winners(state.gold, state.gold_to_win):
        return Step(replace(state, phase=Phase.OVER, turn=None), tuple(told))
    dealer = left_of(state.dealer, state.players)
    if result.theft is Theft.SUCCEEDED:
        skipped, dealer = dealer, partner_of(state.dealer)
        told.append(to_all(DealStolen(dealer, skipped)))
    dealt = dealing.deal(state, dealer, chance)
    return Step(dealt.state, (*told, *dealt.events))


def _result(state: State) -> RoundResult:
    assert state.crowner is not None
    won = battles_won(state)
    crusade = state.sitting_out is not None
    gold = gold_won(won, state.crowner, crusade)
    theft = thief.theft(state)
    if theft is Theft.SUCCEEDED and winners(_added(state.gold, gold), state.gold_to_win):
        # The game is over, so there is no next deal to reveal the theft. It stays secret.
        theft = None
    number = next_number(state)
    return RoundResult(number, state.dealer, state.crowner, state.royals, crusade, won, gold, theft)


def _added(gold: Sequence[int], more: Sequence[int]) -> tuple[int, ...]:
    return tuple(had + won for had, won in zip(gold, more, strict=True))
