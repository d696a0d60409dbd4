"""A match in words: the ordinary game's, with the round named."""

from typing import Any

from rules_engine import rounds
from rules_engine.phrases import counted, listing
from rules_engine.protocol import Brief, Names
from rules_engine.titles.four_kingdoms import briefs, events, foresight, refusals, wording
from rules_engine.titles.four_kingdoms.match.view import MatchView
from rules_engine.titles.four_kingdoms.view import View

# The first event of each move. Any other either follows one of these, or names its round itself.
_MOVES = (events.Passed, events.Crowned, events.Revolted, events.Plagued, events.Discarded, events.CardPlayed)


def _in_round(number: int | None, words: str) -> str:
    return f"Round {number}: {words}"


def _my_rounds(view: MatchView) -> list[View]:
    return [one for one in view.rounds if one.turn is not None and one.turn == view.seat]


def label(view: MatchView, move: str) -> str:
    number, within = rounds.split(move)
    one = view.round(number)
    return _in_round(number, wording.label(one, within)) if one else move.capitalize()


def offers(view: MatchView) -> tuple[tuple[str, str], ...]:
    return tuple(
        (rounds.joined(one.round_number, move), _in_round(one.round_number, words))
        for one in view.rounds
        for move, words in foresight.offers(one)
    )


def why_not(view: MatchView, move: str) -> str:
    number, within = rounds.split(move)
    one = view.round(number)
    if number is None:
        example = next((one.round_number for one in view.rounds if one.turn == view.seat), 1)
        return f'Begin with the round, as in "round {example}", and then give the move. {_awaited(view)}'
    if one is None:
        return f"There is no round {number}: the rounds are 1 to {len(view.rounds)}. {_awaited(view)}"
    if one.turn is None:
        return f"Round {number} is over. {_awaited(view)}"
    if one.turn != view.seat:
        return f"It is not your turn in round {number}. {_awaited(view)}"
    return _in_round(number, refusals.why_not(one, within))


def _awaited(view: MatchView) -> str:
    mine = [str(one.round_number) for one in _my_rounds(view)]
    if not mine:
        return "No round awaits you."
    return f"Rounds {listing(mine)} await you." if mine[1:] else f"Round {mine[0]} awaits you."


def narrate(event: Any, names: Names) -> str:
    number, sentence = event.round, wording.narrate(event, names)
    return _in_round(number, sentence) if isinstance(event, _MOVES) else sentence


def describe(view: MatchView, names: Names) -> tuple[str, ...]:
    """The score, and then each round that awaits the reader. Twelve rounds in full would bury those."""
    gold, finished = wording.gold_line(view.gold, names), sum(one.turn is None for one in view.rounds)
    if finished == len(view.rounds):
        return (f"The match ended after {counted(finished, 'round')}.", gold)
    return (
        f"Rounds finished: {finished} of {len(view.rounds)}.",
        gold,
        *(line for one in _my_rounds(view) for line in wording.describe(one, names)),
    )


def brief(view: MatchView) -> Brief | None:
    """For the match as a whole. A page that shows one round asks the ordinary game about that round."""
    if all(one.turn is None for one in view.rounds):
        return None
    line = "Every round is played at once, and the most gold over them all wins."
    mine = _my_rounds(view)
    if len(mine) == 1 and (only := briefs.brief(mine[0])):
        return Brief(_in_round(mine[0].round_number, only.task), line)
    return Brief(f"Move in {counted(len(mine), 'round')}", line)
