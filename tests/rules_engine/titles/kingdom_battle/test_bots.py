"""Kingdom Battle's search, and the quick copy of the rules that it plays on."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import bots
from rules_engine.conformance.playthroughs import play_on, playthrough, setups
from rules_engine.titles.kingdom_battle import GAME
from rules_engine.titles.kingdom_battle.bots import search
from rules_engine.titles.kingdom_battle.bots.fast_state import FastState
from rules_engine.titles.kingdom_battle.cards import in_order, without
from rules_engine.titles.kingdom_battle.state import TURN_LIMIT, Kingdom, Phase
from tests.rules_engine.titles.kingdom_battle.staging import FRESH, staged


def chosen(position, level="hard"):
    return bots.choose(GAME, level, position.view(0), position.legal_moves(0), Random(0))


def facts(fast):
    defences = [(fast.guard[seat], fast.shield[seat]) for seat in fast.living]
    cards = [sorted(hand) for hand in fast.hands], fast.pile, fast.discards, fast.spent
    return [max(0, hp) for hp in fast.hp], fast.kp, fast.living, fast.turn, defences, cards


@pytest.mark.parametrize("setup", setups(GAME), ids=str)
def test_a_fast_state_follows_the_rules_move_for_move(setup):
    rng, opening = Random(0), playthrough(setup)[0].position
    late = replace(opening, state=replace(opening.state, turn_number=TURN_LIMIT - 5))
    for moment in (moment for start in (*[opening] * 5, late) for moment in play_on(start, rng)):
        # A FastState has its own shuffle, and makes the discard together with the pass.
        if moment.chance_lines or moment.position.state.phase is Phase.DISCARD:
            continue
        fast = FastState(moment.before.state).copy()
        search.make(fast, moment.transition.move)
        assert tuple(fast.winners) == moment.position.winners
        assert moment.position.over or facts(fast) == facts(FastState(moment.position.state))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_takes_a_win(level):
    assert chosen(staged("10D 4C 9H", FRESH, Kingdom(hp=4)), level) == "play 4C 1"
    assert (
        chosen(staged("2C 3H", Kingdom(kp=41), FRESH, discards="9D", phase=Phase.DRAW), level)
        == "draw discard"
    )


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_does_not_leave_the_card_that_the_next_seat_needs(level):
    assert chosen(staged("10D 3C 4S", Kingdom(kp=20), Kingdom(kp=40)), level) != "play 10D"


def test_it_plays_the_same_card_when_spent_cards_cannot_be_taken():
    position = staged("10D 2H", Kingdom(kp=39), Kingdom(kp=40), spent_cards=True)
    assert chosen(position) == "play 10D"


def test_it_remembers_a_card_taken_from_the_discards():
    def holding_the_king(seen):
        position = staged(
            "AS 10D KD", Kingdom(hp=10, kp=30), Kingdom(kp=35), discards="10C JC QC AC", spent_cards=True
        )
        state = position.state
        theirs = in_order(("KC", *state.hands[1]))
        unseen = without(state.shuffles[0], "KC") if seen else state.shuffles[0]
        changes = {"hands": (state.hands[0], theirs), "draw_pile": without(state.draw_pile, "KC")}
        return replace(position, state=replace(state, shuffles=(unseen,), spent=("AC",), **changes))

    assert chosen(holding_the_king(seen=True)) == "play AS"
    assert chosen(holding_the_king(seen=False)) in ("play 10D", "play KD")


def test_an_appraisal_marks_a_gift_but_not_a_twin():
    position = staged("10D KD 9C", Kingdom(kp=20), Kingdom(hp=9, kp=40))
    values = GAME.appraise(position.view(0), position.legal_moves(0), Random(0))
    assert values["play 9C 1"] > values["play 10D"] + 1
    assert values["play KD"] == pytest.approx(values["play 10D"], abs=0.1)
