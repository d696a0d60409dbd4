"""Conformance, for every game and set-up: nobody learns a secret, and bots imagine all that is possible."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from rules_engine import codec, referee, registry
from rules_engine.chance import RandomChance
from rules_engine.protocol import to_all
from rules_engine.records import RecordedChance
from tests.rules_engine.conformance.cards import CARDS
from tests.rules_engine.conformance.playthroughs import (
    SETUPS,
    Setup,
    landmark_positions,
    landmarks,
    playthrough,
    verb_of,
)
from tests.rules_engine.conformance.secrecy import (
    census,
    imagined,
    never_seen,
    of_one_deck,
    piles,
    plain,
    result_for,
    shown_to,
    swapped,
    texts,
    whereabouts,
)

MOST_IMAGININGS = 3000

every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)


def up_to_verb(move):
    return "".join(move.partition(verb_of(move))[:2])


def check_imaginable(position, viewer, wanted):
    rng, view, missing = Random(0), position.view(viewer), set(wanted)
    for _ in range(MOST_IMAGININGS):
        missing -= whereabouts(imagined(position, view, rng))
        if not missing:
            break
    assert not missing, f"Viewer {viewer} never imagines {sorted(missing)}"


@every_setup
def test_cards_are_conserved(setup):
    first, *later = (census(moment.position) for moment in playthrough(setup))
    assert first
    assert all(cards.items() == first.items() for cards in later)


@every_setup
def test_an_imagined_state_looks_the_same_to_its_viewer(setup):
    rng = Random(0)
    for position, viewer in product(landmark_positions(setup), setup.viewers):
        twin = imagined(position, position.view(viewer), rng)
        assert shown_to(setup, twin, viewer) == shown_to(setup, position, viewer)
        assert census(twin).items() == census(position).items()


@every_setup
def test_every_card_can_be_imagined_where_it_truly_is(setup):
    for index, position in enumerate(landmark_positions(setup)):
        check_imaginable(position, setup.viewers[index % len(setup.viewers)], whereabouts(position))


@every_setup
def test_a_card_unseen_at_the_opening_turns_up_in_every_hidden_pile(setup):
    position = playthrough(setup)[0].position
    for viewer in (0, None) if CARDS[setup.game.slug].secret_fields else ():
        hidden = [pile.name for pile in piles(position) if pile.cards and viewer not in pile.seen_by]
        pairs = product(never_seen(setup)[0][viewer], hidden)
        same_deck = [pair for pair in pairs if len({name.rpartition("/")[0] for name in pair}) == 1]
        check_imaginable(position, viewer, same_deck)


@every_setup
def test_no_view_names_an_unseen_card(setup):
    for index, viewer in product(landmarks(setup), setup.viewers):
        view = codec.encode(playthrough(setup)[index].position.view(viewer))
        listed = [value for field, value in view.items() if field not in CARDS[setup.game.slug].tallies]
        assert not texts(listed) & never_seen(setup)[index][viewer]


@every_setup
def test_no_event_names_a_card_unseen_by_its_audience(setup):
    unseen = never_seen(setup)
    for index, moment in enumerate(playthrough(setup)):
        drawn = {card for line in moment.chance_lines if line.startswith("draw") for card in line.split()}
        for told in moment.transition.events:
            named = texts(codec.encode(told.event)) - drawn
            for viewer in filter(told.reaches, setup.viewers):
                assert not named & unseen[index][viewer] & unseen[max(index - 1, 0)][viewer], told


@every_setup
def test_swapping_unseen_cards_changes_nothing_that_is_shown(setup):
    moments, unseen, rng = playthrough(setup), never_seen(setup), Random(0)
    for index, viewer in product(landmarks(setup)[1:], setup.viewers):
        moment, move = moments[index], moments[index].transition.move
        cards = of_one_deck(unseen[index - 1][viewer] & unseen[index][viewer], move)
        if len(cards) < 2 or not CARDS[setup.game.slug].secret_fields:
            continue
        pair = rng.sample(cards, 2)
        twin = swapped(moment.before, *pair)
        tried = [move, *(f"{up_to_verb(move)} {plain(card)}" for card in pair)]
        assert shown_to(setup, twin, viewer, tried) == shown_to(setup, moment.before, viewer, tried)
        # The swap may have given the mover a card that it would have had to play instead.
        if move in twin.legal_moves(moment.seat):
            played = referee.play(twin, moment.seat, move, RecordedChance(moment.chance_lines))
            assert result_for(setup, played, viewer) == result_for(setup, moment.transition, viewer)


@every_setup
def test_others_cannot_tell_concealed_moves_apart(setup):
    for index in landmarks(setup)[1:]:
        moment, move = playthrough(setup)[index], playthrough(setup)[index].transition.move
        if not CARDS[setup.game.slug].conceals(moment.before.state, move):
            continue
        alike = [
            other for other in moment.before.legal_moves(moment.seat) if up_to_verb(other) == up_to_verb(move)
        ]
        for other, viewer in product(alike[:7], set(setup.viewers) - {moment.seat}):
            played = referee.play(moment.before, moment.seat, other, RecordedChance(moment.chance_lines))
            assert result_for(setup, played, viewer) == result_for(setup, moment.transition, viewer)
            if other == alike[0]:
                check_imaginable(moment.position, viewer, whereabouts(played.position))


@every_setup
def test_an_aside_changes_nothing_for_other_sides(setup):
    for position, side in product(landmark_positions(setup), setup.game.sides(setup.players)):
        for seat, move in product(side, sorted(setup.game.asides)):
            if move not in position.legal_moves(seat):
                continue
            chance = RandomChance(Random(0))
            played = referee.play(position, seat, move, chance)
            assert chance.lines == []
            for viewer in set(setup.viewers) - set(side):
                assert result_for(setup, played, viewer) == ([], shown_to(setup, position, viewer))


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
        (with_public_events, test_no_event_names_a_card_unseen_by_its_audience),
        (with_public_events, test_others_cannot_tell_concealed_moves_apart),
        (with_public_events, test_an_aside_changes_nothing_for_other_sides),
        (with_one_view, test_no_view_names_an_unseen_card),
        (with_one_view, test_swapping_unseen_cards_changes_nothing_that_is_shown),
        (with_one_imagining, test_every_card_can_be_imagined_where_it_truly_is),
        (with_one_imagining, test_a_card_unseen_at_the_opening_turns_up_in_every_hidden_pile),
        (with_a_card_lost, test_cards_are_conserved),
    ],
)
def test_the_suite_catches_a_spoiled_game(spoil, check, monkeypatch):
    monkeypatch.setitem(globals(), "MOST_IMAGININGS", 300)
    setup = Setup(spoil(registry.find("four-kingdoms")), 4, (("thief", True),))
    playthrough(setup)
    with pytest.raises(AssertionError):
        check(setup)
