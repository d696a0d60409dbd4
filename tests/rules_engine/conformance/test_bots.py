"""Conformance, for every game and set-up: bots play legally, repeatably, and without peeking."""

from dataclasses import replace
from itertools import islice
from math import isfinite
from random import Random

import pytest

from rules_engine import bots, registry
from tests.rules_engine.conformance.cards import CARDS
from tests.rules_engine.conformance.playthroughs import (
    FULLEST,
    SETUPS,
    Setup,
    landmark_positions,
    play_on,
    playthrough,
    verb_of,
)
from tests.rules_engine.conformance.secrecy import imagined, never_seen, of_one_deck, swapped


def with_levels(setups, *wanted):
    pairs = [(setup, level) for setup in setups for level in bots.levels(setup.game) if level in wanted]
    return pytest.mark.parametrize(("setup", "level"), pairs, ids=str)


def choice(position, level, rng):
    seat = position.waiting_on[0]
    move = bots.choose(position.game, level, position.view(seat), position.legal_moves(seat), rng)
    assert move in position.legal_moves(seat)
    return seat, move


def decisions(setup):
    """For each set of verbs that a seat had to choose from, the indexes of those moments."""
    found = {}
    for index, moment in enumerate(playthrough(setup)[:-1]):
        moves = moment.position.legal_moves(moment.position.waiting_on[0])
        if len(moves) > 1:
            verbs = frozenset(verb_of(move) for move in moves) - setup.game.asides
            found.setdefault(verbs, []).append(index)
    return list(found.values())


def one_of_each_kind(setup, salt):
    rng = Random(f"{setup}:{salt}")
    return [rng.choice(indexes) for indexes in decisions(setup)]


def with_unseen_cards_moved(setup, index):
    position, rng = playthrough(setup)[index].position, Random(index)
    seat = position.waiting_on[0]
    if not CARDS[setup.game.slug].secret_fields:
        return imagined(position, position.view(seat), rng)
    unseen = of_one_deck(never_seen(setup)[index][seat], position.legal_moves(seat)[0])
    rng.shuffle(unseen)
    for pair in islice(zip(unseen[::2], unseen[1::2], strict=False), 4):
        position = swapped(position, *pair)
    return position


@with_levels(SETUPS, "random", "easy")
def test_a_simple_bot_plays_legally_from_any_position(setup, level):
    # A bot may take over a seat at any point, so it starts from positions that it would not have reached.
    for position in landmark_positions(setup)[:-1]:
        assert list(islice(play_on(position, Random(0), lambda at, rng: choice(at, level, rng)), 3))


@with_levels(SETUPS, "normal", "hard")
def test_a_searching_bot_plays_legally_in_every_setup(setup, level):
    # The levels differ in budget, so the dearer one takes a sample.
    for index in one_of_each_kind(setup, level)[-1 if level == "hard" else 0 :]:
        choice(playthrough(setup)[index].position, level, Random(0))


@with_levels(FULLEST, "easy", "normal", "hard")
def test_a_choice_is_unchanged_when_unseen_cards_are_swapped(setup, level):
    for index in one_of_each_kind(setup, "swap"):
        first, second = Random(index), Random(index)
        chosen = choice(playthrough(setup)[index].position, level, first)
        assert choice(with_unseen_cards_moved(setup, index), level, second) == chosen
        # Equal choices might be luck. Equal generators mean that the thinking went the same way.
        assert first.getstate() == second.getstate()


def test_the_swap_catches_a_bot_that_is_shown_too_much():
    def peek(state, moves, rng):
        return Random(repr(state.hands)).choice(moves)

    game = replace(registry.find("kingdom-battle"), view=lambda state, seat: state, bots={"hard": peek})
    with pytest.raises(AssertionError):
        test_a_choice_is_unchanged_when_unseen_cards_are_swapped(Setup(game, 4, ()), "hard")


@pytest.mark.parametrize("setup", [setup for setup in FULLEST if setup.game.appraise], ids=str)
def test_an_appraisal_values_every_move(setup):
    position = playthrough(setup)[one_of_each_kind(setup, "appraise")[-1]].position
    seat = position.waiting_on[0]
    moves = tuple(move for move in position.legal_moves(seat) if move not in setup.game.asides)
    values = setup.game.appraise(position.view(seat), moves, Random(0))
    assert set(values) == set(moves)
    assert all(map(isfinite, values.values()))
