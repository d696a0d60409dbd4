"""Our own games pass the conformance suite, and the suite catches games that are spoiled on purpose."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import codec, conformance, registry
from rules_engine.conformance import bot_checks, play_checks, secret_checks
from rules_engine.conformance.playthroughs import Setup, playthrough
from rules_engine.protocol import to_all

CASES = [
    pytest.param(check, setup, id=f"{check.run.__name__}-{setup}")
    for game in registry.VERSIONS
    for _, check, setup in conformance.cases(game)
]


@pytest.mark.parametrize(("check", "setup"), CASES)
def test_conformance(check, setup):
    check.run(setup)


@pytest.mark.parametrize("wrong", [{"seat": "0"}, {"players": True}, {"phase": "lunch"}, {"hand": [None]}])
def test_a_value_of_the_wrong_type_does_not_fit(wrong):
    game = registry.find("four-kingdoms")
    view = codec.encode(playthrough(Setup(game, 4, ()))[0].position.view(0))
    assert play_checks.fits(view, codec.schema(game.view_type))
    assert not play_checks.fits(view | wrong, codec.schema(game.view_type))


def test_the_swap_catches_a_bot_that_is_shown_too_much():
    def peek(state, moves, rng):
        return Random(repr(state.hands)).choice(moves)

    game = replace(registry.find("kingdom-battle"), view=lambda state, seat: state, bots={"hard": peek})
    with pytest.raises(AssertionError):
        bot_checks.a_choice_is_unchanged_when_unseen_cards_are_swapped(Setup(game, 4, ()))


def with_public_events(game):
    def apply(*arguments):
        step = game.apply(*arguments)
        return replace(step, events=tuple(to_all(told.event) for told in step.events))

    return replace(game, apply=apply)


def with_one_view(game):
    return replace(game, view=lambda state, seat: game.view(state, 0))


def with_one_imagining(game):
    return replace(game, imagine=lambda view, rng: game.imagine(view, Random(0)))


def with_a_card_lost(game):
    def apply(*arguments):
        step = game.apply(*arguments)
        return replace(step, state=replace(step.state, deck=step.state.deck[1:]))

    return replace(game, apply=apply)


@pytest.mark.parametrize(
    ("spoil", "check"),
    [
        (with_public_events, secret_checks.no_event_names_a_card_unseen_by_its_audience),
        (with_public_events, secret_checks.others_cannot_tell_concealed_moves_apart),
        (with_public_events, secret_checks.an_aside_changes_nothing_for_other_sides),
        (with_one_view, secret_checks.no_view_names_an_unseen_card),
        (with_one_view, secret_checks.swapping_unseen_cards_changes_nothing_that_is_shown),
        (with_one_imagining, secret_checks.every_card_can_be_imagined_where_it_truly_is),
        (with_one_imagining, secret_checks.a_card_unseen_at_the_opening_turns_up_in_every_hidden_pile),
        (with_a_card_lost, secret_checks.cards_are_conserved),
    ],
)
def test_the_suite_catches_a_spoiled_game(spoil, check, monkeypatch):
    monkeypatch.setattr(secret_checks, "MOST_IMAGININGS", 300)
    setup = Setup(spoil(registry.find("four-kingdoms")), 4, (("thief", True),))
    playthrough(setup)
    with pytest.raises(AssertionError):
        check(setup)
