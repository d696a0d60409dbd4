"""Crusade, Plague, Revolt and Thief, alone and mixed."""

import pytest

from rules_engine.errors import SetupError
from rules_engine.titles.four_kingdoms.cards import best_card
from rules_engine.titles.four_kingdoms.scoring import gold_won
from rules_engine.titles.four_kingdoms.state import Ploys
from tests.rules_engine.titles.four_kingdoms.staging import dealt

REDS = ("red-blacksmith", "red-friar", "red-knight", "red-queen")
PLAGUE_REDS = " ".join(("plague", *REDS))
PLAGUE_YELLOWS = PLAGUE_REDS.replace("red", "yellow")
OUTSIDERS = {1: (0, 2, None), 0: (1, 3, None)}


@pytest.mark.parametrize("option", ["crusade", "thief"])
def test_team_variations_need_four_seats(option):
    with pytest.raises(SetupError, match="needs 4 seats"):
        dealt(("", "", ""), **{option: True})


def test_crusaders_partner_is_skipped_even_for_the_first_lead():
    table = dealt(crusade=True).passes(2).play("crown red crusade", "discard red-peasant")
    assert (table.state.sitting_out, table.state.turn) == (0, 1)
    view = table.cards("yellow-king blue-king green-king").view()
    assert (view.battles_won, view.hand_sizes) == ((0, 1, 0, 0), (5, 4, 4, 4))
    assert table.finish_round().position.scores == (0, 2, 0, 2)


def test_dealer_who_sits_out_takes_the_face_up_card_without_discarding():
    view = dealt(crusade=True).play("pass", "crown red crusade").view(3)
    assert (view.phase, view.turn, view.hand_sizes) == ("battle", 0, (5, 5, 5, 6))
    assert "red-peasant" in view.hand


@pytest.mark.parametrize(
    ("battles", "gold"), [(5, (4, 0, 4, 0)), (4, (1, 0, 1, 0)), (3, (1, 0, 1, 0)), (2, (0, 2, 0, 2))]
)
def test_crusade_gold(battles, gold):
    assert gold_won((battles, 5 - battles, 0, 0), crowner=0, crusade=True) == gold


def test_plague_trades_cards_for_the_deck_and_the_seat_still_speaks():
    table = dealt(plague=True).play(PLAGUE_REDS)
    view = table.view(0)
    assert view.hand == ("red-king", "yellow-peasant", "blue-peasant", "green-peasant", "wizard")
    assert view.given_up == view.known_deck == REDS
    assert table.last.same_turn and table.moves(0) == {"pass", "crown red"}


def test_others_learn_of_a_plague_but_not_its_cards():
    one, other = (
        dealt(plague=True).play(move) for move in (PLAGUE_REDS, PLAGUE_REDS.replace("queen", "king"))
    )
    for seat in (1, 2, 3, None):
        assert (one.view(seat), one.history(seat)) == (other.view(seat), other.history(seat))
        assert one.view(seat).plagued_by == (0,)


def test_next_plague_gets_the_cards_given_up():
    table = dealt(plague=True).play(PLAGUE_REDS, "pass", PLAGUE_YELLOWS)
    assert table.view(1).received == REDS
    assert table.view(0).known_deck == ()


def test_plague_is_once_a_round_in_either_pass():
    table = dealt(plague=True).play(PLAGUE_REDS).passes(4)
    assert not any(move.startswith("plague") for move in table.moves())
    table.play("pass", PLAGUE_YELLOWS, "crown blue").finish_round()
    assert table.state.turn == 1 and sum(move.startswith("plague") for move in table.moves()) == 5


def test_plague_with_three_seats_gives_up_any_three_of_seven():
    plagues = dealt(("", "", ""), plague=True).moves() - {"pass", "crown red"}
    assert len(plagues) == 35 and {len(move.split()) for move in plagues} == {4}


def test_plague_fetches_a_charmed_dealers_blind_card():
    table = dealt(rest="wizard red-peasant", blind="green-king", plague=True).play(PLAGUE_REDS)
    assert table.view(0).received == ("yellow-peasant", "blue-peasant", "green-peasant", "green-king")


def test_only_the_dealer_may_revolt_and_only_in_the_second_pass():
    table = dealt(revolt=True)
    for _ in range(7):
        assert "revolt" not in table.moves()
        table.play("pass")
    assert table.moves() == {"revolt", "crown yellow", "crown blue", "crown green"}


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ("blue-friar wizard blue-king", "blue-king"),
        ("blue-queen red-king wizard", "wizard"),
        ("blue-peasant red-king green-king", "blue-peasant"),
        ("wizard red-queen green-king red-king", "green-king"),
        ("wizard red-queen blue-queen", "wizard"),
    ],
)
def test_best_card_in_a_revolt(cards, best):
    assert best_card(cards.split(), None) == best


def test_dealer_counts_as_the_crowner_of_a_revolt():
    table = dealt(revolt=True).passes(7).play("revolt")
    assert (table.view().revolt, table.view().royals, table.view().crowner) == (True, None, 3)
    assert table.finish_round().position.scores == (2, 0, 2, 0)


def test_revolt_crusade_won_outright_scores_four():
    best = "red-king red-queen yellow-king blue-king green-king"
    table = dealt(("", "", "wizard", best), crusade=True, revolt=True).passes(7).play("revolt crusade")
    assert table.state.sitting_out == 1
    assert table.finish_round().position.scores == (0, 4, 0, 4)


def test_dealers_team_may_steal_and_the_other_watch_once_a_round():
    table = dealt(thief=True)
    assert [table.moves(seat) for seat in (1, 2, 3)] == [{"steal"}, {"watch"}, {"steal"}]
    table.play("steal", seat=1)
    assert [table.moves(seat) for seat in (1, 2, 3)] == [set(), {"watch"}, set()]
    assert table.position.waiting_on == (0,)
    assert table.view(3).ploys == Ploys(1, 2, stolen_by=1)
    assert table.history(3)[-1] == "East secretly set out to steal the next deal."


@pytest.mark.parametrize(("move", "seat"), [("steal", 1), ("watch", 0)])
def test_a_ploy_changes_nothing_for_the_other_team_or_spectators(move, seat):
    plain, sly = dealt(thief=True), dealt(thief=True).play(move, seat=seat)
    for other in OUTSIDERS[seat]:
        assert (sly.view(other), sly.history(other)) == (plain.view(other), plain.history(other))


def test_unwatched_theft_gives_the_deal_to_the_dealers_partner_and_it_passes_on_from_there():
    table = dealt(thief=True).play("steal", seat=3).finish_round()
    assert (table.state.dealer, table.view().last_round.theft) == (1, "succeeded")
    assert "East stole the deal from North." in table.history()
    assert table.finish_round().state.dealer == 2


@pytest.mark.parametrize("order", [(("steal", 1), ("watch", 2)), (("watch", 2), ("steal", 1))])
def test_watched_theft_is_caught_after_the_round_whichever_came_first(order):
    table = dealt(thief=True)
    for move, seat in order:
        table.play(move, seat=seat)
    assert table.history() == dealt(thief=True).history()
    assert table.finish_round().state.dealer == 0
    assert "East and West were caught trying to steal the deal." in table.history()


def test_watch_that_met_no_theft_stays_secret_and_is_spent():
    plain, wary = dealt(thief=True).finish_round(), dealt(thief=True).play("watch").finish_round()
    for seat in OUTSIDERS[0]:
        assert (wary.view(seat), wary.history(seat)) == (plain.view(seat), plain.history(seat))
    assert wary.view(2).ploys == Ploys(2, 1)


def test_each_team_has_two_thefts_and_two_watches_whatever_the_other_has_left():
    table = dealt(thief=True)
    for _ in range(2):
        table.play("steal", seat=1).finish_round()
    assert table.refusal("steal", seat=1) == "Your team has no thefts left."
    table.play("watch", seat=2).finish_round().finish_round().play("watch", seat=0)
    table.with_gold(0, 0, 0, 0).finish_round().finish_round()
    assert table.refusal("watch", seat=0) == "Your team has no watches left."


def test_seat_that_sits_out_may_steal_until_the_last_card():
    table = dealt(thief=True, crusade=True).play("pass", "crown red crusade")
    while sum(table.view().hand_sizes[:3]) > 1:
        table.play(min(table.moves()))
    assert table.play("steal", seat=3).finish_round().state.dealer == 1


def test_theft_in_the_last_round_brings_no_deal_and_is_announced_only_if_caught():
    plain, sly, caught = (dealt(thief=True).with_gold(9, 9, 9, 9) for _ in range(3))
    sly.play("steal", seat=1)
    caught.play("steal", seat=1).play("watch")
    for table in (plain, sly, caught):
        assert table.finish_round().position.over and len(table.chance.lines) == 2
        assert not any(table.moves(seat) for seat in range(4))
    assert (sly.view(0), sly.history(0)) == (plain.view(0), plain.history(0))
    assert "caught" in caught.history()[-1]
