"""John O' Groats: its one move, its end and its exact odds."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from rules_engine import bots, referee
from rules_engine.errors import IllegalMoveError
from rules_engine.records import RecordedChance
from rules_engine.titles.john_o_groats import GAME, odds
from rules_engine.titles.john_o_groats.rules import State

DENOMINATOR = 41451359947637504606208


def roll(position, die):
    return referee.play(position, position.waiting_on[0], "roll", RecordedChance([f"die {die}"]))


def after(*dice):
    position = referee.start(GAME, 2, {}, RecordedChance([])).position
    for die in dice:
        position = roll(position, die).position
    return position


def test_seats_alternate_and_score_the_cards_that_they_remove():
    position = after(4, 4, 1)
    assert (position.waiting_on, position.scores) == ((1,), (2, 1))
    assert position.view(None).cards_left == (5, 6, 6, 4, 6, 6)


def test_the_shortest_game_is_seven_rolls():
    assert not after(*[2] * 6).over
    end = after(*[2] * 7)
    assert (end.winners, end.scores, end.waiting_on, end.legal_moves(1)) == ((1,), (3, 3), (), ())


def test_removing_the_last_card_leaves_a_thirty_seventh_roll_to_lose():
    bare = after(*[1, 2, 3, 4, 5, 6] * 6)
    assert (bare.over, bare.scores, bare.legal_moves(0)) == (False, (18, 18), ("roll",))
    assert roll(bare, 3).position.winners == (1,)


def test_both_seats_see_their_exact_chance_of_winning():
    first, second = after().view(0).win_chances
    assert Fraction(second.exact) == Fraction(20725837204127929506113, DENOMINATOR)
    assert Fraction(first.exact) + Fraction(second.exact) == 1
    assert second.value == pytest.approx(0.500003793, abs=1e-9)


def test_the_chances_follow_the_mover_and_are_certain_at_the_end():
    only_a_six_left = after(*[1, 2, 3, 4, 5, 6] * 5, 1, 2, 3, 4, 5)
    assert [chance.exact for chance in only_a_six_left.view(None).win_chances] == ["5/6", "1/6"]
    assert [chance.exact for chance in after(*[2] * 7).view(None).win_chances] == ["0", "1"]


@pytest.mark.parametrize(("each", "loses"), [(1, Fraction(155, 324)), (2, Fraction(281327, 559872))])
def test_the_movers_chance_of_losing_with_equal_piles(each, loses):
    assert odds.mover_loses((each,) * 6) == loses


def test_the_expected_number_of_rolls_is_exact():
    @cache
    def rolls(cards_left):
        position = referee.Position(GAME, 2, State(cards_left))
        following = (roll(position, die).position for die in range(1, 7))
        return 1 + Fraction(sum(rolls(tuple(sorted(p.state.cards_left))) for p in following if not p.over), 6)

    assert rolls((6,) * 6) == Fraction(1004137746946400066467061, DENOMINATOR)


def test_the_site_never_rolls_for_a_player():
    assert after().formality(0) is None


def test_any_other_move_is_refused_with_the_right_one():
    with pytest.raises(IllegalMoveError, match='The only move is "roll"'):
        referee.play(after(), 0, "pass", RecordedChance([]))


@pytest.mark.parametrize(
    ("earlier", "words"),
    [(0, "took one, leaving 5"), (5, "took the last"), (6, "found none left and lost")],
)
def test_a_roll_is_narrated_with_what_it_left(earlier, words):
    (told,) = roll(after(*[2] * earlier), 2).events
    assert words in GAME.wording.narrate(told.event, ["north", "east"])


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_rolls(level):
    assert bots.strategy(GAME, level)(after().view(0), ("roll",), Random(0)) == "roll"
