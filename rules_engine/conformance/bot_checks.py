"""Conformance, for every game and set-up: bots play legally, repeatably, and without peeking."""

from functools import partial
from itertools import islice, product
from math import isfinite
from random import Random

from rules_engine import bots
from rules_engine.conformance.checks import Checks
from rules_engine.conformance.playthroughs import (
    Setup,
    fullest,
    landmark_positions,
    play_on,
    playthrough,
    setups,
    verb_of,
)
from rules_engine.conformance.secrecy import cards_of, imagined, never_seen, of_one_deck, swapped
from rules_engine.referee import Position

CHECKS = Checks()


def choice(level: str, position: Position, rng: Random) -> tuple[int, str]:
    seat = position.waiting_on[0]
    move = bots.choose(position.game, level, position.view(seat), position.legal_moves(seat), rng)
    assert move in position.legal_moves(seat)
    return seat, move


def decisions(setup: Setup) -> list[list[int]]:
    """For each set of verbs that a seat had to choose from, the indexes of those moments."""
    found: dict[frozenset[str], list[int]] = {}
    for index, moment in enumerate(playthrough(setup)[:-1]):
        moves = moment.position.legal_moves(moment.position.waiting_on[0])
        if len(moves) > 1:
            verbs = frozenset(verb_of(move) for move in moves) - setup.game.asides
            found.setdefault(verbs, []).append(index)
    return list(found.values())


def one_of_each_kind(setup: Setup, salt: str) -> list[int]:
    rng = Random(f"{setup}:{salt}")
    return [rng.choice(indexes) for indexes in decisions(setup)]


def with_unseen_cards_moved(setup: Setup, index: int) -> Position:
    position, rng = playthrough(setup)[index].position, Random(index)
    seat = position.waiting_on[0]
    if not cards_of(setup.game).secret_fields:
        return imagined(position, position.view(seat), rng)
    unseen = of_one_deck(never_seen(setup)[index][seat], position.legal_moves(seat)[0])
    rng.shuffle(unseen)
    for pair in islice(zip(unseen[::2], unseen[1::2], strict=False), 4):
        position = swapped(position, *pair)
    return position


def levels_among(setup: Setup, *wanted: str) -> list[str]:
    return [level for level in bots.levels(setup.game) if level in wanted]


@CHECKS.on(setups)
def a_simple_bot_plays_legally_from_any_position(setup: Setup) -> None:
    # A bot may take over a seat at any point, so it starts from positions that it would not have reached.
    for level, position in product(levels_among(setup, "random", "easy"), landmark_positions(setup)[:-1]):
        assert list(islice(play_on(position, Random(0), partial(choice, level)), 3))


@CHECKS.on(setups)
def a_searching_bot_plays_legally(setup: Setup) -> None:
    for level in levels_among(setup, "normal", "hard"):
        # The levels differ in budget, so the dearer one takes a sample.
        for index in one_of_each_kind(setup, level)[-1 if level == "hard" else 0 :]:
            choice(level, playthrough(setup)[index].position, Random(0))


@CHECKS.on(fullest)
def a_choice_is_unchanged_when_unseen_cards_are_swapped(setup: Setup) -> None:
    for level, index in product(
        levels_among(setup, "easy", "normal", "hard"), one_of_each_kind(setup, "swap")
    ):
        first, second = Random(index), Random(index)
        chosen = choice(level, playthrough(setup)[index].position, first)
        assert choice(level, with_unseen_cards_moved(setup, index), second) == chosen
        # Equal choices might be luck. Equal generators mean that the thinking went the same way.
        assert first.getstate() == second.getstate()


@CHECKS.on(lambda game: fullest(game) if game.appraise else ())
def an_appraisal_values_every_move(setup: Setup) -> None:
    assert setup.game.appraise
    position = playthrough(setup)[one_of_each_kind(setup, "appraise")[-1]].position
    seat = position.waiting_on[0]
    moves = tuple(move for move in position.legal_moves(seat) if move not in setup.game.asides)
    values = setup.game.appraise(position.view(seat), moves, Random(0))
    assert set(values) == set(moves)
    assert all(map(isfinite, values.values()))
