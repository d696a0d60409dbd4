"""The searching bots of Four Kingdoms: what they infer, what they choose and how they value moves."""

from dataclasses import replace
from functools import partial
from itertools import count, islice
from random import Random

import pytest

from rules_engine.arena import results, series
from rules_engine.arena.bouts import Contest
from rules_engine.bots.budget import Budget
from rules_engine.titles.four_kingdoms import GAME, bots
from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.bitmasks import PLAIN
from rules_engine.titles.four_kingdoms.bots.determinization import imagined_deals
from rules_engine.titles.four_kingdoms.bots.ploys import ploy
from rules_engine.titles.four_kingdoms.state import Theft
from tests.rules_engine.titles.four_kingdoms.staging import EVERY_VARIATION, dealt, random_game

JUNK = "yellow-peasant yellow-friar blue-peasant blue-friar green-blacksmith"
UNBEATABLE = "red-king wizard red-queen red-knight red-friar"


def ask(table, bot=bots.hard, seed=0):
    seat = table.state.turn
    return bot(table.view(seat), table.position.legal_moves(seat), Random(seed))


def belief(table, viewer, holder, card):
    """The share of the viewer's imagined deals in which the holder has the card."""
    view = table.view(viewer)
    deals = islice(imagined_deals(view, Bidding(view), Random(0)), 500)
    return sum(bool(hands[holder] & PLAIN[card]) for hands, _ in deals) / 500


def test_imagines_every_hand_alike_before_anyone_has_spoken():
    table = dealt((JUNK, "", "", ""))
    for holder in (1, 2, 3):
        assert belief(table, 0, holder, "red-king") == pytest.approx(5 / 19, abs=0.08)


def test_expects_the_royal_king_with_the_crowner_and_not_with_a_seat_that_passed():
    table = dealt((JUNK, "", "", "")).play("pass", "pass", "crown red")
    assert belief(table, 0, 2, "red-king") > 0.45
    assert belief(table, 0, 1, "red-king") < 0.2


def test_doubts_that_a_seat_has_the_card_that_would_have_won_a_battle_it_lost():
    table = dealt(("blue-queen blue-peasant", "blue-blacksmith", "blue-friar", "blue-knight blue-king"))
    table.passes(4).play("crown green")
    before = belief(table, 0, 1, "blue-king")
    assert belief(table.cards("blue-queen blue-blacksmith"), 0, 1, "blue-king") < before / 2


def test_crusades_with_a_hand_that_cannot_lose_and_passes_with_junk():
    assert ask(dealt((UNBEATABLE, "", "", ""), crusade=True)) == "crown red crusade"
    assert ask(dealt((JUNK, "", "", ""), crusade=True)) == "pass"


def test_does_not_risk_a_crusade_when_one_gold_wins_the_game():
    table = dealt(("red-king wizard red-queen blue-king green-queen", "", "", ""), crusade=True)
    assert ask(table) == "crown red crusade"
    found = ask(table.with_gold(9, 9, 9, 9), GAME.appraise)
    assert found["crown red crusade"] <= found["crown red"]


def test_plagues_away_junk_and_keeps_the_wizard():
    table = dealt(("yellow-peasant yellow-friar blue-peasant blue-friar wizard", "", "", ""), plague=True)
    assert ask(table) == "plague yellow-peasant yellow-friar blue-peasant blue-friar"


def test_revolts_with_a_king_of_every_kingdom():
    table = dealt(("", "", "", "red-king yellow-king blue-king green-king red-queen"), revolt=True)
    assert ask(table.passes(7)) == "revolt"


def test_discards_the_one_card_that_could_lose():
    table = dealt(("", "", "", "red-king wizard red-queen red-knight blue-friar"))
    assert ask(table.passes(3).play("crown red")) == "discard blue-friar"


def test_steals_and_watches_now_and_then_and_always_in_the_last_rounds():
    table = dealt(thief=True).play("crown red", "discard red-peasant")
    for aside, card in (("watch", "red-king"), ("steal", "yellow-king")):
        assert 0 < [ask(table, ploy, seed) for seed in range(30)].count(aside) < 15
        assert {ask(table.with_gold(7, 7, 7, 7), bots.normal, seed) for seed in range(5)} == {aside}
        seat = table.state.turn
        in_turn = tuple(sorted(table.moves() - GAME.asides))
        assert bots.normal(table.view(seat), in_turn, Random(0)) in in_turn
        table.with_gold(0, 0, 0, 0).cards(card)


def test_keeps_no_watch_once_both_thefts_have_come_to_light():
    past = replace(dealt().finish_round().state.finished_rounds[0], theft=Theft.SUCCEEDED)
    table = dealt(thief=True).play("crown red", "discard red-peasant").with_gold(7, 7, 7, 7)
    assert ploy(replace(table.view(0), finished_rounds=(past, past)), ("watch",), Random(0)) is None


def test_values_every_move_but_the_asides_with_half_a_gold_as_the_unit():
    table = dealt((UNBEATABLE, "", "", ""), **EVERY_VARIATION[4])
    found = ask(table, GAME.appraise)
    assert set(found) == table.moves() - GAME.asides
    # A Crusade that cannot fail earns 2 gold more than the crowning.
    assert found["crown red crusade"] == 0
    assert found["crown red"] == pytest.approx(-4, abs=0.6)


@pytest.mark.parametrize("players", [3, 4])
def test_a_seed_repeats_a_legal_choice_even_when_there_is_no_time_to_think(players, monkeypatch):
    # Each reading is a little later than the last, so a ceiling of 0 has always passed.
    monkeypatch.setattr("rules_engine.bots.budget.thread_time", count(0, 1e-9).__next__)
    rushed = partial(bots.choose, replace(bots.HARD, budget=Budget(work=1, seconds=0)))
    for table in islice(random_game(players, 3), 0, 120, 5):
        for bot in (bots.normal, rushed):
            assert ask(table, bot) == ask(table, bot) in table.moves()


@pytest.mark.parametrize("gold", [(0, 0, 9), (0, 12, 12), (12, 12, 11)])
def test_values_moves_at_lopsided_scores_and_in_a_tie_break(gold):
    table = dealt(("", "", "")).with_gold(*gold)
    assert all(-20 < value < 1 for value in ask(table, GAME.appraise).values())


@pytest.mark.parametrize("names", [("hard", "random", "random"), ("hard", "random") * 2])
def test_hard_beats_random_with_every_variation_on_a_sixteenth_of_its_budget(names):
    quick = partial(bots.choose, replace(bots.HARD, budget=bots.HARD.budget.scaled(1 / 16)))
    contest = Contest(GAME.slug, names, 1, EVERY_VARIATION[len(names)], guests={"hard": quick})
    assert results.results_by_bot(list(series.run(contest, 6)))["hard"].win_share == 1
