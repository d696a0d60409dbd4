"""Rollouts a CPU-second, from the opening lead through all 20 cards: ours, and OpenSpiel's C++ euchre."""

from random import Random
from time import process_time

import pyspiel

from rules_engine import referee
from rules_engine.arena.deals import Deal
from rules_engine.titles.four_kingdoms import GAME, bots
from rules_engine.titles.four_kingdoms.bots.bitmasks import plain
from rules_engine.titles.four_kingdoms.bots.field import Field, Spot
from rules_engine.titles.four_kingdoms.bots.inference import battles_so_far
from rules_engine.titles.four_kingdoms.bots.payoffs import Payoffs
from rules_engine.titles.four_kingdoms.bots.rollouts import roll_out
from rules_engine.titles.four_kingdoms.state import Phase

DEALS, LAPS = 200, 200


def rates() -> tuple[float, float]:
    """Our rate and OpenSpiel's. We never repeat a deal back to back, as warm caches would flatter us."""
    openings = [_our_opening(deal) for deal in range(DEALS)]
    euchre, rng = pyspiel.load_game("euchre"), Random(0)
    # A search of one simulation is one call of the evaluator, whose loop is all in C++.
    searcher = pyspiel.MCTSBot(euchre, pyspiel.RandomRolloutEvaluator(DEALS, 0), 2.0, 1, 100, False, 0, False)
    ours = theirs = 0.0
    for _ in range(LAPS):
        state = _euchre_opening(euchre, rng)
        began = process_time()
        for field, spot, hands, payoffs in openings:
            payoffs[roll_out(field, spot, hands.copy())]
        between = process_time()
        searcher.mcts_search(state)
        ours, theirs = ours + between - began, theirs + process_time() - between
    return DEALS * LAPS / ours, DEALS * LAPS / theirs


def _our_opening(deal: int) -> tuple[Field, Spot, list[int], Payoffs]:
    chance, rng = Deal(str(deal)), Random(deal)
    position = referee.start(GAME, 4, {}, chance).position
    while position.state.phase is not Phase.BATTLE:
        seat = position.waiting_on[0]
        move = bots.easy(position.view(seat), position.legal_moves(seat), rng)
        position = referee.play(position, seat, move, chance).position
    field, (spot,) = battles_so_far(position.view(0))
    hands = [field.ranking.ranked(plain(hand)) for hand in position.state.hands]
    return field, spot, hands, Payoffs(field, position.scores, 0)


def _euchre_opening(euchre: pyspiel.Game, rng: Random) -> pyspiel.State:
    state = euchre.new_initial_state()
    while state.current_phase() != pyspiel.euchre.Phase.PLAY:
        state.apply_action(
            rng.choice([a for a in state.legal_actions() if a != pyspiel.euchre.GO_ALONE_ACTION])
        )
    return state
