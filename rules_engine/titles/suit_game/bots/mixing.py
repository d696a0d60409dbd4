"""The Suit Game's stronger bots. Each draws its card from a mixed strategy, or *mix*.

They need no budget, because the time to compute a mix depends only on the size of the hands.
"""

from dataclasses import dataclass
from random import Random

from rules_engine.bots import matrix
from rules_engine.bots.appraisal import appraisal
from rules_engine.protocol import Moves
from rules_engine.titles.suit_game.bots import multiplayer, planning
from rules_engine.titles.suit_game.bots.opponent_model import Mix
from rules_engine.titles.suit_game.bots.planning import Plan, Style
from rules_engine.titles.suit_game.rules import card_of
from rules_engine.titles.suit_game.state import RANKS, Ties
from rules_engine.titles.suit_game.view import View


@dataclass(frozen=True, slots=True)
class Level:
    duel: Style
    crowd_rounds: int


NORMAL = Level(Style(solved_tricks=3, lean=0.3, pot_lean=0.5, grabbing=0, learns=False), crowd_rounds=4)
HARD = Level(Style(solved_tricks=4, lean=0.95, pot_lean=0.9, grabbing=0.07, learns=True), crowd_rounds=12)

# About what one more card adds to the chance of winning, with three or four seats.
CARD_WORTH = 0.04


def choose(level: Level, view: View, moves: Moves, rng: Random) -> str:
    return rng.choices(moves, for_moves(view, moves, mix(level, view)))[0]


def mix(level: Level, view: View) -> Mix:
    """The chance of playing each card of the hand, from low to high."""
    seat = view.seat or 0
    hand = view.seats[seat].remaining
    # Without pots, nothing gains or loses against random play, so random play is perfect.
    if view.ties is Ties.DISCARD:
        return [1 / len(hand)] * len(hand)
    return plan(level, view).mix if len(view.seats) == 2 else multiplayer.mix(card_gains(level, view))


def appraise(view: View, moves: Moves, rng: Random) -> dict[str, float]:
    """The value of each move. Any card that `hard` might play is valued as highly as the best."""
    if view.ties is Ties.DISCARD:
        return dict.fromkeys(moves, 0.0)
    if len(view.seats) == 2:
        planned = plan(HARD, view)
        theirs = matrix.solve(planned.payoffs).columns
        chances = [planning.dot(theirs, row) for row in planned.payoffs]
        chances = [max(chances) if used else own for own, used in zip(chances, planned.mix, strict=True)]
    else:
        chances = [CARD_WORTH * gain for gain in card_gains(HARD, view)]
    return appraisal(dict(zip(moves, for_moves(view, moves, chances), strict=True)))


def plan(level: Level, view: View) -> Plan:
    """The plan for this trick. Only for two seats, with ties carried."""
    seat = view.seat or 0
    played = ((trick.cards[seat], trick.cards[1 - seat]) for trick in view.tricks)
    return planning.plan(level.duel, tuple((RANKS.index(a), RANKS.index(b)) for a, b in played))


def card_gains(level: Level, view: View) -> list[float]:
    hands = [tuple(map(RANKS.index, shown.remaining)) for shown in view.seats]
    return multiplayer.gains(hands, view.pot, level.crowd_rounds)[view.seat or 0]


def for_moves(view: View, moves: Moves, by_card: Mix) -> list[float]:
    hand = view.seats[view.seat or 0].remaining
    return [by_card[hand.index(card_of(move))] for move in moves]
