"""Jocasta's search, and the bitboards that it plays on."""

from math import inf
from random import Random

import pytest

from rules_engine import bots, referee
from rules_engine.bots.budget import Budget
from rules_engine.conformance.playthroughs import playthrough, setups
from rules_engine.titles.jocasta import GAME
from rules_engine.titles.jocasta.board import Movement, Piece
from rules_engine.titles.jocasta.bots import search
from rules_engine.titles.jocasta.bots.bitboard import FULL, INDEX, moved, node_of, passed, routes
from rules_engine.titles.jocasta.rules import PASS, route_of
from rules_engine.titles.jocasta.state import State

EXACT, UP_TO = setups(GAME)


def staged(red, white, die, movement=Movement.EXACT, **changes):
    """Red is to move. A piece is written `6@a1`."""
    sides = enumerate((red, white))
    pieces = tuple(Piece(text[2:], seat, int(text[0])) for seat, side in sides for text in side.split())
    return referee.Position(GAME, 2, State(movement, pieces, 0, die, **changes))


def chosen(position, level="hard"):
    return bots.choose(GAME, level, position.view(0), position.legal_moves(0), Random(0))


def squares(move):
    return tuple(INDEX[square] for square in route_of(move))


@pytest.mark.parametrize("setup", [EXACT, UP_TO], ids=str)
def test_bitboards_follow_the_rules_move_for_move(setup):
    node = node_of(playthrough(setup)[0].position.view(0), 0)
    for moment in playthrough(setup)[1:]:
        die, move = moment.before.state.die, moment.transition.move
        duty = not node.exact and set(routes(node.mover, die, node.waiter.occupied))
        found = duty or set(routes(node.mover, die, FULL ^ node.mover.occupied))
        assert found == {squares(legal) for legal in moment.before.legal_moves(moment.seat) if legal != PASS}
        node = passed(node) if move == PASS else moved(node, *squares(move))
        assert node == node_of(moment.position.view(0), 1 - moment.seat)


def test_pruning_changes_no_value_that_matters():
    saved = 0
    for moment in playthrough(EXACT)[20:-1:25]:
        node = node_of(moment.position.view(0), moment.position.waiting_on[0])
        whole, cut = (Budget(10**6, 60).start() for _ in range(2))
        value = search.expected(node, 2, inf, whole)
        assert search.expected(node, 2, value + 0.001, Budget(10**6, 60).start()) == value
        assert value - 0.05 <= search.expected(node, 2, value - 0.05, cut) <= value
        saved += cut.left - whole.left
    assert saved > 0


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_takes_the_winning_piece_whatever_the_risk(level):
    position = staged("6@a1 1@j1", "1@g1 1@h1 1@f1 1@g2 6@a10", die=1, scores=(39, 30))
    assert chosen(position, level) == "move a1 g1"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_moves_a_threatened_six_out_of_reach(level):
    assert chosen(staged("6@a1 4@j10", "1@a2 1@a3 1@c3", die=1), level) == "move a1 g1"


def test_it_captures_rather_than_lose_on_the_last_quiet_turn():
    assert chosen(staged("6@a1", "1@g1 1@h1 1@g2", die=1, scores=(0, 3), quiet_turns=39)) == "move a1 g1"


def test_of_compulsory_captures_it_picks_the_one_that_is_not_avenged():
    position = staged("6@a1", "4@b1 6@e1 3@a3", die=1, movement=Movement.UP_TO)
    assert chosen(position) == "move a1 a3"


def test_an_appraisal_marks_a_missed_capture_only_while_the_game_is_open():
    def gap(scores):
        position = staged("1@a1 3@j1", "6@b1 1@j10", die=1, scores=scores)
        values = GAME.appraise(position.view(0), position.legal_moves(0), Random(0))
        return values["move a1 b1"] - values["move j1 g1"]

    assert gap((30, 30)) > 1 > gap((30, 0)) > 0
