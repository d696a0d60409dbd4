"""Jocasta: the layout, both kinds of movement, and the end."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import bots, referee
from rules_engine.chance import RandomChance
from rules_engine.errors import IllegalMoveError
from rules_engine.records import RecordedChance
from rules_engine.titles.jocasta import GAME
from rules_engine.titles.jocasta.board import Movement, Piece
from rules_engine.titles.jocasta.state import State

BOTH = pytest.mark.parametrize("movement", ["exact", "up-to"])
OPENING = """\
10 W4 W6 W4 W6 W4 W6 W4 W6 W4 W6
 9 W3 W1 W3 W1 W3 W1 W3 W1 W3 W1
 8  .  .  .  .  .  .  X  .  .  .
 7  .  X  .  .  X  .  .  .  .  X
 6  .  .  .  .  .  .  .  X  .  .
 5  .  .  X  .  .  .  .  .  .  .
 4  X  .  .  .  .  X  .  .  X  .
 3  .  .  .  X  .  .  .  .  .  .
 2 R1 R3 R1 R3 R1 R3 R1 R3 R1 R3
 1 R6 R4 R6 R4 R6 R4 R6 R4 R6 R4
    a  b  c  d  e  f  g  h  i  j"""


def board(red, white="j10:1", *, die, movement="exact", **changes):
    """Red to move. A side's pieces are written as in "a1:6 b2:3"."""
    pieces = tuple(
        Piece(text[:-2], seat, int(text[-1]))
        for seat, side in enumerate((red, white))
        for text in side.split()
    )
    return referee.Position(GAME, 2, replace(State(Movement(movement), pieces, 0, die), **changes))


def play(position, move, *lines):
    chance = RecordedChance(lines)
    after = referee.play(position, position.waiting_on[0], move, chance).position
    chance.finish()
    return after


def reached(position, origin):
    return {move.split()[2] for move in position.legal_moves(0) if move.startswith(f"move {origin} ")}


def test_the_game_opens_with_the_layout_and_reds_roll():
    position = referee.start(GAME, 2, {}, RecordedChance(["die 3"])).position
    view = position.view(None)
    assert (position.waiting_on, view.die, view.movement) == ((0,), 3, "exact")
    assert OPENING in "\n".join(GAME.wording.describe(view, ["north", "east"]))


def test_an_exact_piece_travels_the_die_times_its_number_in_eight_directions():
    assert reached(board("e5:1", die=1), "e5") == {"d4", "d5", "d6", "e4", "e6", "f5", "f6"}
    assert reached(board("f6:1", die=1), "f6") == {"e5", "e6", "f5", "f7", "g5", "g6", "g7"}
    assert reached(board("a1:3", die=2), "a1") == {"g1", "g7"}


def test_an_exact_piece_jumps_both_sides_and_need_not_capture():
    assert reached(board("a1:1 b1:6", "c1:3 d1:4 b2:1", die=3), "a1") == {"d1", "d4"}


def test_an_up_to_piece_stops_anywhere_short_of_its_reach_an_x_or_its_own_side():
    assert reached(board("a1:4 c1:1", die=1, movement="up-to"), "a1") == {
        *("a2", "a3", "b1"),
        *("b2", "c3", "d4", "e5"),
    }


def test_up_to_allows_only_captures_when_there_is_one():
    position = board("a1:3 j1:1", "c1:3 d1:6 j2:1", die=1, movement="up-to")
    assert set(position.legal_moves(0)) == {"move a1 c1", "move j1 j2"}


@BOTH
def test_an_x_shelters_the_piece_behind_it(movement):
    assert "a5" not in reached(board("a1:4", "a5:6", die=1, movement=movement), "a1")


@BOTH
def test_a_capture_scores_the_number_and_starts_the_quiet_count_again(movement):
    position = board("a1:3", "d1:6 j10:1", die=1, movement=movement, quiet_turns=39)
    view = play(position, "MOVE A1  D1", "die 5").view(1)
    assert (view.scores, view.quiet_turns, view.to_move, view.die) == ((6, 0), 0, 1, 5)
    assert set(view.pieces) == {Piece("d1", 0, 3), Piece("j10", 1, 1)}
    assert view.last_move.captured == 6


def test_only_a_seat_with_no_move_passes_and_the_site_does_it():
    stuck, free = board("a1:6", die=2), board("a1:6", die=1)
    assert (stuck.legal_moves(0), stuck.formality(0)) == (("pass",), "pass")
    assert "pass" not in free.legal_moves(0)
    assert board("a1:6 g7:6", die=1).formality(0) is None


@pytest.mark.parametrize(("before", "winners"), [(34, (0,)), (39, (0,))])
def test_forty_to_forty_five_wins_with_no_further_roll(before, winners):
    end = play(board("a1:1", "b1:6", die=1, scores=(before, 39)), "move a1 b1")
    assert (end.winners, end.scores, end.waiting_on, end.legal_moves(1)) == (
        winners,
        (before + 6, 39),
        (),
        (),
    )


def test_a_score_over_forty_five_would_lose():
    assert board("a1:1", die=1, scores=(46, 0)).winners == (1,)


def test_thirty_nine_plays_on():
    assert not play(board("a1:1", "b1:6 j10:1", die=1, scores=(33, 0)), "move a1 b1", "die 1").over


@pytest.mark.parametrize(("scores", "winners"), [((3, 4), (1,)), ((4, 3), (0,)), ((4, 4), (0, 1))])
def test_the_fortieth_quiet_turn_ends_the_game_on_points(scores, winners):
    assert play(board("a1:1", die=1, quiet_turns=39, scores=scores), "move a1 a2").winners == winners


def test_passes_by_both_seats_count_as_quiet_turns():
    position = board("a1:6", "j10:6", die=6)
    for _ in range(39):
        position = play(position, "pass", "die 6")
    assert play(position, "pass").winners == (0, 1)


@pytest.mark.parametrize(
    ("movement", "move", "reason"),
    [
        ("exact", "pass", "you cannot pass"),
        ("exact", "a1 a4", "Give two squares"),
        ("exact", "move a1 k1", 'no square "k1"'),
        ("exact", "move b2 c3", "no piece on b2"),
        ("exact", "move a1 a1", "must leave its square"),
        ("exact", "move a1 b3", "one straight line"),
        ("exact", "move a1 a2", "exactly 3 squares, and a2 is 1 away"),
        ("exact", "move a1 a4", "cannot land on the X on a4"),
        ("exact", "move d1 d5", "cannot cross the X on d3"),
        ("exact", "move a1 d1", "own piece is on d1"),
        ("up-to", "move a1 e1", "at most 3 squares"),
        ("up-to", "move a1 c3", "piece on b2 is in the way"),
        ("up-to", "move a1 a2", "must capture when you can, and you can on b2"),
    ],
)
def test_a_refusal_says_why(movement, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        play(board("a1:3 d1:4", "b2:1", die=1, movement=movement), move)


def test_a_label_names_the_capture():
    label = GAME.wording.label(board("a1:3", "d1:6", die=1).view(0), "move a1 d1")
    assert label == "Move the 3 from a1 to d1, capturing a 6"


@BOTH
def test_easy_beats_random(movement):
    def wins(seed):
        rng, easy = Random(seed), seed % 2
        position = referee.start(GAME, 2, {"movement": movement}, RandomChance(rng)).position
        while not position.over:
            (seat,) = position.waiting_on
            level = "easy" if seat == easy else "random"
            move = bots.choose(GAME, level, position.view(seat), position.legal_moves(seat), rng)
            position = referee.play(position, seat, move, RandomChance(rng)).position
        return position.winners == (easy,)

    assert sum(map(wins, range(10))) >= 8
