"""Why a move is good: the search's own trials, counted in rounds, gold and battles."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean

from rules_engine.bots.comparing import DEALS, clearly_ahead
from rules_engine.protocol import Evidence, Explainer, Moves
from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.determinization import imagined_deals
from rules_engine.titles.four_kingdoms.bots.field import Field
from rules_engine.titles.four_kingdoms.bots.trials import shortlist, trials
from rules_engine.titles.four_kingdoms.scoring import gold_won
from rules_engine.titles.four_kingdoms.state import side_of
from rules_engine.titles.four_kingdoms.view import View

SENTENCES = {
    "three_battles": "“{move}” won three battles or more in {mine} of {deals} deals that the bot tried. "
    "“{other}” won the round in {theirs}.",
    "rounds": "“{move}” won the round in {mine} of {deals} deals that the bot tried, "
    "and “{other}” in {theirs}.",
    "gold": "Over {deals} deals that the bot tried, “{move}” averaged {mine:+.2f} gold against your rivals, "
    "and “{other}” {theirs:+.2f}.",
    "battles": "Over {deals} deals that the bot tried, “{move}” led to {mine:.2f} battles won on average, "
    "and “{other}” to {theirs:.2f}.",
    "close": "It is close. “{move}” won the round in {mine} of {deals} deals that the bot tried, "
    "and “{other}” in {theirs}.",
}

# Takes each seat's battles and gold for a round, and the seat that asks.
Count = Callable[[tuple[int, ...], tuple[int, ...], int], float]


def _won(battles: tuple[int, ...], gold: tuple[int, ...], seat: int) -> float:
    return int(gold[seat] > 0)


def _gold(battles: tuple[int, ...], gold: tuple[int, ...], seat: int) -> float:
    own = side_of(seat, len(gold))
    return gold[seat] - max(earned for rival, earned in enumerate(gold) if rival not in own)


def _battles(battles: tuple[int, ...], gold: tuple[int, ...], seat: int) -> float:
    return sum(battles[own] for own in side_of(seat, len(battles)))


class _Counted(dict[int, float]):
    """Stands in for `Payoffs`, and gives a plain count for each final tally."""

    def __init__(self, count: Count, seat: int, field: Field) -> None:
        self._count, self._seat, self._field = count, seat, field

    def __missing__(self, tally: int) -> float:
        field = self._field
        battles = field.battles_won(tally)
        gold = gold_won(battles, field.crowner, field.sitting_out is not None)
        self[tally] = self._count(battles, gold, self._seat)
        return self[tally]


def measure(view: View, move: str, others: Moves, rng: Random) -> Evidence | None:
    """Compares `move` with the best of `others`, by the plainest count that tells them apart."""
    seat, speaking = view.seat, Bidding(view)
    assert seat is not None
    deals = list(islice(imagined_deals(view, speaking, rng), DEALS))

    def results(count: Count, tried: str) -> list[float]:
        trial = trials(view, speaking, [tried], 0, partial(_Counted, count, seat)).by_move[tried]
        return [trial(hands, deck) for hands, deck in deals]

    other = max(shortlist(view, others), key=lambda tried: sum(results(_gold, tried)))
    won, gold, battles = ((results(count, move), results(count, other)) for count in (_won, _gold, _battles))
    rounds = {"deals": DEALS, "mine": sum(won[0]), "theirs": sum(won[1])}
    if clearly_ahead(*gold[::-1]):
        return None
    if clearly_ahead(*won):
        crowning = move.startswith("crown") and view.players == 4
        return Evidence("three_battles" if crowning else "rounds", other, rounds)
    for code, pair in (("gold", gold), ("battles", battles)):
        if clearly_ahead(*pair):
            mine, theirs = (round(fmean(each), 2) for each in pair)
            return Evidence(code, other, {"deals": DEALS, "mine": mine, "theirs": theirs})
    return None if clearly_ahead(*won[::-1]) else Evidence("close", other, rounds)


EXPLAINER = Explainer(measure=measure, sentences=SENTENCES, toss_ups=frozenset({"close"}))
