"""Four Kingdoms without variations: the deal, the crowning, battles and the score."""

import pytest

from rules_engine import referee
from rules_engine.titles.four_kingdoms import GAME
from rules_engine.titles.four_kingdoms.cards import DECK, best_card
from rules_engine.titles.four_kingdoms.scoring import gold_won
from tests.rules_engine.titles.four_kingdoms.staging import Stacked, Table, dealt

# With red crowned, seat 0 wins all seven battles.
SWEEP = ("red-king red-queen red-knight red-friar red-blacksmith wizard yellow-king", "", "")


def test_lowest_rank_deals_first_and_the_wizard_is_highest():
    assert Table(Stacked("wizard green-king red-queen"), 3).state.dealer == 2
    assert Table(Stacked("wizard green-king red-king", "wizard green-king"), 3).state.dealer == 2


def test_only_seats_tied_for_lowest_draw_again_whatever_their_kingdoms():
    draws = (
        "red-friar red-king green-friar blue-friar",
        "red-queen red-king blue-queen",
        "red-king red-friar",
    )
    assert Table(Stacked(*draws)).state.dealer == 3


@pytest.mark.parametrize(
    ("draw", "size"), [("red-king red-friar blue-king", 7), ("red-king red-friar blue-king wizard", 5)]
)
def test_cards_are_dealt_singly_from_the_dealers_left(draw, size):
    players = len(draw.split())
    state = Table(Stacked(draw, " ".join(DECK)), players).state
    assert state.hands[2] == DECK[: players * size : players]
    assert (state.face_up, *state.deck) == DECK[players * size :]
    assert state.turn == 2


def test_charmed_dealer_takes_the_wizard_for_a_card_that_nobody_sees():
    table = dealt(rest="wizard blue-peasant", blind="green-king")
    assert table.view(3).hand == ("green-blacksmith", "green-friar", "green-knight", "green-queen", "wizard")
    assert (table.view().charmed, table.view().face_up) == (True, "blue-peasant")
    assert "green-king" in table.state.deck and len(table.state.deck) == 4
    other = dealt(
        ("", "", "", "green-blacksmith green-friar green-knight green-queen blue-king"),
        rest="wizard blue-peasant",
        blind="blue-king",
    )
    assert (other.view(3), other.history(3)) == (table.view(3), table.history(3))


def test_first_pass_offers_the_face_up_kingdom_even_to_a_seat_without_it():
    assert dealt().passes(1).moves() == {"pass", "crown red"}


def test_dealer_may_discard_the_card_just_taken_and_nobody_else_sees_it():
    table = dealt().play("crown red")
    assert (table.state.turn, len(table.moves())) == (3, 6)
    table.play("discard red-peasant")
    assert [table.view(seat).discard for seat in (0, 1, 2, 3, None)] == [
        None,
        None,
        None,
        "red-peasant",
        None,
    ]
    assert table.history(1)[-1] == "West discarded a card."
    assert table.state.turn == 0


def test_only_a_dealer_who_crowns_discards_in_the_same_turn():
    assert dealt().passes(3).play("crown red").last.same_turn
    assert not dealt().play("crown red").last.same_turn
    assert not dealt().passes(4).play("crown blue").last.same_turn


def test_second_pass_offers_the_other_kingdoms_and_the_dealer_may_not_pass():
    others = {"crown yellow", "crown blue", "crown green"}
    table = dealt().passes(4)
    assert table.moves() == {"pass", *others}
    assert table.passes(3).moves() == others
    view = table.play("crown green").view()
    assert (view.phase, view.turn, view.face_up_fate) == ("battle", 0, "turned_down")
    assert view.hand_sizes == (5, 5, 5, 5)


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ("blue-friar wizard red-king red-queen", "red-king"),
        ("blue-king red-queen wizard", "wizard"),
        ("blue-king red-peasant red-friar blue-queen", "red-friar"),
        ("blue-peasant green-king blue-friar", "blue-friar"),
        ("wizard blue-king red-queen", "wizard"),
        ("wizard blue-king red-king", "red-king"),
    ],
)
def test_best_card_with_red_crowned(cards, best):
    assert best_card(cards.split(), "red") == best


def wizard_battle():
    """Green is crowned, and seat 1 holds the Wizard, one red and one green."""
    hands = (
        "red-king green-king blue-king",
        "wizard red-peasant green-peasant yellow-king yellow-queen",
        "",
        "",
    )
    return dealt(hands, "blue-peasant").passes(4).play("crown green")


def test_wizard_cannot_be_played_by_a_seat_that_can_follow():
    assert wizard_battle().cards("red-king").moves() == {"play red-peasant"}
    assert wizard_battle().cards("green-king").moves() == {"play green-peasant"}
    assert len(wizard_battle().cards("blue-king").moves()) == 5


def test_royal_lead_never_forces_the_wizard():
    table = dealt(("blue-king", "wizard red-king red-queen red-friar red-knight", "", ""), "red-peasant")
    assert len(table.passes(4).play("crown blue").cards("blue-king").moves()) == 5


def test_any_card_may_follow_a_led_wizard_and_shows_no_lack():
    table = dealt(("wizard", "green-king", "green-queen blue-king", "")).passes(4).play("crown green")
    assert len(table.cards("wizard").moves()) == 5
    assert len(table.cards("green-king").moves()) == 5
    assert table.cards("blue-king").view().lacks == ((), (), (), ())


def test_winner_leads_next_and_the_view_remembers_the_battle():
    table = dealt().passes(4).play("crown blue").cards("red-king yellow-king blue-friar green-king")
    view = table.view()
    assert (view.turn, view.battles_won, view.battle) == (2, (0, 0, 1, 0), ())
    assert view.finished_battles == (view.last_battle,)
    assert view.lacks == ((), ("red",), ("red",), ("red",))
    assert not table.last.same_turn


@pytest.mark.parametrize(
    ("won", "gold"),
    [
        ((0, 2, 2, 1), (0, 1, 0, 1)),
        ((1, 0, 0, 4), (0, 1, 0, 1)),
        ((0, 2, 0, 3), (0, 2, 0, 2)),
        ((2, 1, 1, 1), (2, 0, 2, 0)),
        ((5, 0, 0, 0), (2, 0, 2, 0)),
        ((3, 3, 1), (1, 0, 1)),
        ((1, 3, 3), (1, 0, 1)),
        ((3, 1, 3), (1, 0, 1)),
        ((2, 3, 2), (0, 1, 0)),
        ((1, 6, 0), (0, 1, 0)),
        ((0, 7, 0), (0, 2, 0)),
        ((3, 2, 2), (2, 0, 0)),
        ((0, 0, 7), (0, 0, 2)),
    ],
)
def test_gold_when_seat_one_crowned(won, gold):
    assert gold_won(won, crowner=1, crusade=False) == gold


def test_deal_passes_left_and_the_last_round_stays_in_view():
    view = dealt().play("crown red", "discard red-peasant").finish_round().view()
    assert (view.round_number, view.dealer, view.turn, view.gold) == (2, 0, 1, (2, 0, 2, 0))
    assert (view.calls, view.finished_battles, view.royals) == ((), (), None)
    assert (view.last_round.battles_won, view.last_battle.winner) == ((5, 0, 0, 0), 0)


def test_game_ends_past_ten_with_no_cap_and_no_further_deal():
    table = dealt().with_gold(9, 9, 9, 9).play("crown red", "discard red-peasant").finish_round()
    assert (table.position.scores, table.position.winners) == ((11, 9, 11, 9), (0, 2))
    assert (table.position.waiting_on, table.moves(0), len(table.chance.lines)) == ((), set(), 2)


@pytest.mark.parametrize(
    ("gold", "winners"),
    [((8, 9, 9), (0,)), ((8, 10, 10), ()), ((9, 11, 11), ()), ((0, 10, 10), ()), ((9, 10, 10), (0,))],
)
def test_three_seats_play_on_until_one_leads_alone(gold, winners):
    table = dealt(SWEEP).with_gold(*gold).play("crown red", "discard red-peasant").finish_round()
    assert table.position.scores == (gold[0] + 2, *gold[1:])
    assert table.position.winners == winners
    assert bool(table.position.waiting_on) != bool(winners)


def test_only_a_seats_last_card_is_a_formality():
    assert wizard_battle().cards("red-king").position.formality(1) is None
    table = dealt().play("crown red", "discard red-peasant")
    for rank in ("king", "queen", "knight", "friar"):
        table.cards(f"red-{rank} yellow-{rank} blue-{rank} green-{rank}")
    assert [table.position.formality(seat) for seat in range(4)] == ["play red-blacksmith", None, None, None]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Play  Red King", "play red-king"),
        ("plague wizard blue friar red-king red peasant", "plague red-peasant red-king blue-friar wizard"),
        ("crown red crusade", "crown red crusade"),
        ("plague wizard dragon", "plague wizard dragon"),
    ],
)
def test_spelling(text, move):
    assert referee.spell(GAME, text) == move
