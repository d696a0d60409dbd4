"""Kingdom Battle: the deal, drawing, discarding, spent cards, leaving and the end."""

import pytest

from rules_engine import referee
from rules_engine.records import RecordedChance
from rules_engine.titles.kingdom_battle import GAME
from rules_engine.titles.kingdom_battle.cards import DECK
from rules_engine.titles.kingdom_battle.state import Kingdom, Phase
from tests.rules_engine.titles.kingdom_battle.staging import FRESH, play, staged, step

EIGHT = "2D 3D 4D 5D 6D 7D 8D 9D"
BOTH_DRAWS = ("draw deck", "draw discard")
MIRROR = Kingdom(reflection=True)


def leave(position, *seats):
    return referee.leave(position, seats, RecordedChance([])).position


def test_cards_are_dealt_one_at_a_time_and_the_next_is_turned_up_with_no_effect():
    position = referee.start(GAME, 3, {}, RecordedChance([f"deck {' '.join(DECK)}"])).position
    state = position.state
    assert state.hands[1] == ("2H", "5H", "8H", "JH", "AD")
    assert (state.discards, state.draw_pile) == (("3D",), DECK[16:])
    assert state.kingdoms == (Kingdom(hp=20, kp=5),) * 3
    assert position.legal_moves(0) == BOTH_DRAWS


def test_a_turn_runs_on_through_draw_pass_and_discard():
    drawn = step(staged(EIGHT[3:], phase=Phase.DRAW), "draw discard")
    passed = step(drawn.position, "pass")
    discarded = step(passed.position, "discard 9d")
    assert (drawn.same_turn, passed.same_turn, discarded.same_turn) == (True, True, False)
    assert len(passed.position.legal_moves(0)) == 8
    end = discarded.position
    assert (end.waiting_on, end.state.discards, end.scores) == ((1,), ("9D",), (5, 5))


@pytest.mark.parametrize(("hand", "move"), [(EIGHT[3:], "pass"), (EIGHT, "play 2D")])
def test_seven_cards_need_no_discard(hand, move):
    assert play(staged(hand), move).waiting_on == (1,)


def test_with_no_discard_the_deck_is_the_only_draw_and_a_formality():
    position = staged("3D", phase=Phase.DRAW)
    assert position.formality(0) is None
    emptied = play(position, "draw discard", "pass")
    assert (emptied.legal_moves(1), emptied.formality(1)) == (("draw deck",), "draw deck")


def test_an_empty_draw_pile_is_remade_only_when_drawn_from_and_keeps_the_top_discard():
    position = play(
        staged("3D", discards="2H 3H 4H", draw_pile=("9H",), phase=Phase.DRAW), "draw deck", "pass"
    )
    assert play(position, "draw discard").state.discards == ("2H", "3H")
    state = step(position, "draw deck", "deck 3H 2H").position.state
    assert (state.discards, state.draw_pile, "3H" in state.hands[1]) == (("4H",), ("2H",), True)


@pytest.mark.parametrize(("spent_cards", "draws"), [(False, BOTH_DRAWS), (True, ("draw deck",))])
def test_a_played_card_can_be_taken_only_without_spent_cards(spent_cards, draws):
    assert play(staged("3D", spent_cards=spent_cards), "play 3D").legal_moves(1) == draws


def test_a_hand_limit_discard_can_be_taken_and_uncovers_a_card_that_is_still_spent():
    position = play(staged(EIGHT, spent_cards=True, spent=("2H",)), "pass", "discard 2D")
    assert position.legal_moves(1) == BOTH_DRAWS
    assert play(position, "draw discard", "pass").legal_moves(0) == ("draw deck",)


@pytest.mark.parametrize(("spent", "draws"), [(("2H", "3H"), ("draw deck",)), (("2H",), BOTH_DRAWS)])
def test_a_reshuffle_leaves_the_top_card_as_it_was_and_makes_the_rest_fresh(spent, draws):
    position = staged(
        EIGHT[3:], discards="2H 3H", draw_pile=(), spent_cards=True, spent=spent, phase=Phase.DRAW
    )
    position = play(step(position, "draw deck", "deck 2H").position, "pass", "discard 2H")
    assert play(position, "draw discard", "pass").legal_moves(0) == draws


def test_fifty_kp_wins_at_once_and_is_not_capped():
    assert not play(staged("4D", Kingdom(kp=45), FRESH), "play 4D").over
    assert play(staged("5D", Kingdom(kp=45), FRESH), "play 5D").winners == (0,)
    end = play(staged("AD", Kingdom(kp=45), FRESH), "play AD")
    assert (end.scores, end.waiting_on, end.legal_moves(0), end.legal_moves(1)) == ((90, 5), (), (), ())


@pytest.mark.parametrize("defender_hp", [5, 20])
def test_fifty_kp_wins_even_with_a_fatal_reflection(defender_hp):
    end = play(staged("AC", Kingdom(hp=5, kp=45), Kingdom(hp=defender_hp, reflection=True)), "play AC 1")
    assert (end.winners, end.state.kingdoms[0].hp) == ((0,), 0)


@pytest.mark.parametrize(
    ("kingdoms", "winners"),
    [
        ((FRESH, Kingdom(hp=8, kp=40)), (0,)),
        ((Kingdom(hp=4), MIRROR), (1,)),
        ((Kingdom(hp=4), Kingdom(hp=4, reflection=True), Kingdom(hp=0, kp=40)), (0, 1)),
        ((Kingdom(hp=4), Kingdom(hp=4, reflection=True), FRESH), (2,)),
    ],
)
def test_the_last_alive_wins_and_the_last_two_to_fall_share(kingdoms, winners):
    assert play(staged("8C", *kingdoms), "play 8C 1").winners == winners


def test_an_attacker_killed_by_a_reflection_is_skipped_and_keeps_its_kp_but_not_its_hand():
    position = play(staged("8C 3D", Kingdom(hp=4, kp=30), FRESH, MIRROR), "play 8C 2")
    view = position.view(None)
    assert (position.waiting_on, position.scores, view.turn_number) == ((1,), (30, 5, 5), 2)
    assert (view.seats[0].hand_size, view.discards) == (0, ("2H", "8C"))
    assert play(position, *["draw deck", "pass"] * 2).waiting_on == (1,)


@pytest.mark.parametrize(
    ("kingdoms", "winners"),
    [
        ((Kingdom(hp=1, kp=6), FRESH), (0,)),
        ((Kingdom(hp=19), FRESH), (1,)),
        ((FRESH, Kingdom(hp=0, kp=40), FRESH), (0, 2)),
    ],
)
def test_the_two_hundredth_turn_ends_the_game_on_kp_then_hp_among_the_living(kingdoms, winners):
    assert not play(staged("3D", *kingdoms, turn_number=199), "pass").over
    assert play(staged("3D", *kingdoms, turn_number=200), "pass").winners == winners


def test_the_two_hundredth_turn_includes_its_discard():
    position = play(staged(EIGHT, turn_number=200), "pass")
    assert not position.over
    assert play(position, "discard 2D").winners == (0, 1)


def test_a_seat_that_falls_on_the_last_turn_cannot_win_on_points():
    position = staged("8C", Kingdom(hp=4, kp=30), MIRROR, FRESH, turn_number=200)
    assert play(position, "play 8C 1").winners == (2,)


@pytest.mark.parametrize("phase", [Phase.DRAW, Phase.PLAY, Phase.DISCARD])
def test_leaving_on_your_turn_hands_it_on(phase):
    view = leave(staged(EIGHT, FRESH, MIRROR, FRESH, phase=phase), 0).view(None)
    assert (view.mover, view.phase, view.turn_number) == (1, Phase.DRAW, 2)
    assert view.kingdoms == (Kingdom(hp=0), FRESH, FRESH)


def test_leaving_out_of_turn_only_removes_the_seat():
    assert leave(staged("7C", FRESH, FRESH, FRESH), 1).legal_moves(0) == ("play 7C 2", "pass")


def test_a_seat_that_is_out_changes_nothing_by_leaving():
    position = staged("7C", FRESH, Kingdom(hp=0), FRESH)
    assert leave(position, 1).state == position.state


def test_leaving_can_end_the_game():
    position = staged("7C", FRESH, Kingdom(hp=0), FRESH)
    assert leave(position, 0).winners == (2,)
    assert leave(position, 0, 2).winners == (0, 2)
