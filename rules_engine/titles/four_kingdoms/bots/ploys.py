"""Thief: spreads a team's thefts and watches at random over the rounds that seem to be left."""

from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.four_kingdoms.state import PLOYS_A_GAME, Phase, side_of
from rules_engine.titles.four_kingdoms.view import View

# About what the leading team gains in two rounds, one of which each team deals.
_GOLD_A_DEAL = 2


def ploy(view: View, moves: Moves, rng: Random) -> str | None:
    """Whether to steal or watch. It is decided once a round, on the turn of the bot's first card."""
    if view.ploys is None or view.gold_to_win is None:
        return None
    if view.phase is not Phase.BATTLE or view.finished_battles:
        return None
    dealers = side_of(view.dealer, view.players)
    if "steal" in moves:
        move, left = "steal", view.ploys.thefts_left
    elif "watch" in moves and view.thefts_shown(dealers) < PLOYS_A_GAME:
        move, left = "watch", view.ploys.watches_left
    else:
        return None
    deals_left = max(1.0, (view.gold_to_win - max(view.gold)) / _GOLD_A_DEAL)
    # The team should hold back with probability 1 - left / deals_left. Each partner decides separately, so
    # each holds back with the square root of that.
    return move if rng.random() ** 2 >= 1 - left / deals_left else None
