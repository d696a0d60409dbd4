"""The Suit Game's mixed strategies."""

from collections import Counter
from itertools import permutations, product
from random import Random
from statistics import fmean

import pytest

from benchmarks.bots.suit_game import RIVALS, share_without_luck
from rules_engine import bots
from rules_engine.titles.suit_game import GAME, rules
from rules_engine.titles.suit_game.bots import duel, mixing, multiplayer
from rules_engine.titles.suit_game.bots.duel import Duel
from rules_engine.titles.suit_game.bots.estimates import estimates
from rules_engine.titles.suit_game.state import RANKS, State, Ties


def after(*orders, ties=Ties.CARRY):
    state = State(ties, (None,) * len(orders))
    for trick in zip(*(order.split() for order in orders), strict=True):
        for seat, card in enumerate(trick):
            state = GAME.apply(state, seat, f"play {card}", None).state
    return state


def appraised(state):
    return GAME.appraise(GAME.view(state, 0), GAME.legal_moves(state, 0), Random(0))


def sure_share(state):
    """What `hard` wins as seat 0 against the best replies, by the rules themselves."""
    if outcome := GAME.outcome(state):
        return (0 in outcome.winners) / len(outcome.winners)
    mine = GAME.legal_moves(state, 0)
    mix = mixing.mix(mixing.HARD, GAME.view(state, 0))
    sealed = [(p, GAME.apply(state, 0, move, None).state) for move, p in zip(mine, mix, strict=True) if p]
    return min(
        sum(p * sure_share(GAME.apply(half, 1, reply, None).state) for p, half in sealed)
        for reply in GAME.legal_moves(state, 1)
    )


@pytest.mark.parametrize("seed", range(8))
def test_nothing_beats_the_last_four_tricks(seed):
    rng = Random(seed)
    orders = [" ".join(rng.sample(RANKS, 9)) for _ in range(2)]
    # What each side is sure of can add up to the whole win only if both play perfectly.
    assert sure_share(after(*orders)) + sure_share(after(*orders[::-1])) == pytest.approx(1, abs=1e-4)


def test_hard_beats_random_once_luck_is_taken_out():
    share, error = share_without_luck("hard", RIVALS["random"], games=120)
    assert share - error > 0.5


@pytest.mark.parametrize("rival", ["lowest first", "highest first", "copies my last card"])
def test_hard_punishes_a_habit(rival):
    share, error = share_without_luck("hard", RIVALS[rival], games=12)
    assert share - error > 0.5


@pytest.mark.parametrize(("seats", "ties", "level"), list(product((2, 3, 4), Ties, ("normal", "hard"))))
def test_the_opening_is_mixed(seats, ties, level):
    state = after(*[""] * seats, ties=ties)
    view, moves = GAME.view(state, 0), GAME.legal_moves(state, 0)
    counts = Counter(bots.choose(GAME, level, view, moves, Random(seed)) for seed in range(30))
    assert len(counts) >= 4
    assert max(counts.values()) <= 15


def test_an_estimate_is_close_to_the_mean_over_every_pairing():
    start = Duel((0, 2, 4, 6, 9, 12), (1, 3, 5, 7, 8, 10), lead=0)
    left = start.after(0, 0)
    margins = [
        left.lead + 2 * sum(duel.SIGN[a][b] for a, b in zip(left.mine, order, strict=True))
        for order in permutations(left.theirs)
    ]
    true = fmean((margin > 0) + (margin == 0) / 2 for margin in margins)
    assert estimates(start).against_random[0][0] == pytest.approx(true, abs=0.03)


def test_a_crowds_chances_agree_with_the_rules():
    hands = [("A", "5", "K"), ("3", "9", "J"), ("2", "5", "10", "Q")]
    spreads = [[(rank in hand) / len(hand) for rank in RANKS] for hand in hands]
    for place, card in enumerate(RANKS):
        true = fmean(rules.highest((card, *others)) == (0,) for others in product(*hands))
        assert multiplayer.chance_to_win(place, spreads) == pytest.approx(true)


def test_an_appraisal_marks_a_lost_pot():
    values = appraised(after("A 2 3 5 6 7 8 9 J Q K", "A 2 3 5 6 7 8 9 J Q K"))
    assert values["play 10"] > values["play 4"] + 1


@pytest.mark.parametrize("seats", [2, 3])
def test_an_appraisal_faults_no_opening_card(seats):
    values = appraised(after(*[""] * seats)).values()
    assert max(values) - min(values) < 0.5
