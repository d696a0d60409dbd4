"""What a match adds to its rounds: dealing them all, sending each move to its round, and the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine import rounds
from rules_engine.protocol import Chance, Moves, Options, Outcome, Reason, RoundStatus, Seats, Step
from rules_engine.titles.four_kingdoms import dealing, moves
from rules_engine.titles.four_kingdoms.match.events import in_round
from rules_engine.titles.four_kingdoms.state import State, battles_won, side_of, with_item

REASONS = {
    "most_gold": Reason("The most gold from all the rounds wins."),
    "most_battles": Reason("Gold was level, so the most battles won decides."),
    "level": Reason("Gold and battles were both level, so the win is shared."),
}


@dataclass(frozen=True, slots=True)
class MatchState:
    rounds: tuple[State, ...]


def start(players: int, options: Options, chance: Chance) -> Step[MatchState]:
    deals = [
        dealing.deal(dealing.undealt(players, options, None, index + 1), index % players, chance)
        for index in range(players * int(options["laps"]))
    ]
    told = (told for number, dealt in enumerate(deals, 1) for told in in_round(number, dealt.events))
    return Step(MatchState(tuple(dealt.state for dealt in deals)), tuple(told))


def spell(text: str) -> str:
    number, move = rounds.split(text)
    return rounds.joined(number, moves.spell(move))


def turns(state: MatchState) -> tuple[int | None, ...]:
    return tuple([one.turn for one in state.rounds])


def waiting_on(state: MatchState) -> Seats:
    return tuple(sorted({one.turn for one in state.rounds if one.turn is not None}))


def legal_moves(state: MatchState, seat: int) -> Moves:
    return tuple(
        rounds.joined(number, move)
        for number, one in enumerate(state.rounds, 1)
        if one.turn == seat
        for move in moves.legal_moves(one, seat)
    )


def formality(state: MatchState, seat: int) -> str | None:
    for number, one in enumerate(state.rounds, 1):
        if move := moves.formality(one, seat):
            return rounds.joined(number, move)
    return None


def apply(state: MatchState, seat: int, move: str, chance: Chance) -> Step[MatchState]:
    number, within = rounds.split(move)
    assert number is not None
    step = moves.apply(state.rounds[number - 1], seat, within, chance)
    return Step(MatchState(with_item(state.rounds, number - 1, step.state)), in_round(number, step.events))


def gold(state: MatchState) -> tuple[int, ...]:
    return tuple(map(sum, zip(*[one.gold for one in state.rounds], strict=True)))


def battles(state: MatchState) -> tuple[int, ...]:
    """By seat, the battles that its side has won in all."""
    return _by_side(tuple(map(sum, zip(*map(battles_won, state.rounds), strict=True))))


def _by_side(won: Sequence[int]) -> tuple[int, ...]:
    return tuple(sum(won[ally] for ally in side_of(seat, len(won))) for seat in range(len(won)))


def status(state: MatchState, number: int) -> RoundStatus:
    one = state.rounds[number - 1]
    movers = [call.seat for call in one.calls] + [one.dealer] * (one.discard is not None)
    for plays in (*(battle.plays for battle in one.finished_battles), one.battle):
        movers += [play.seat for play in plays]
    made = tuple(map(movers.count, range(one.players)))
    return RoundStatus(number, one.turn, made, one.gold, _by_side(battles_won(one)))


def outcome(state: MatchState) -> Outcome | None:
    if waiting_on(state):
        return None
    earned, won = gold(state), battles(state)
    richest = tuple(seat for seat, had in enumerate(earned) if had == max(earned))
    winners = tuple(seat for seat in richest if won[seat] == max(won[rival] for rival in richest))
    one_side = side_of(winners[0], len(earned))
    code = "most_gold" if richest == one_side else "most_battles" if winners == one_side else "level"
    return Outcome.of(winners, code, REASONS)
