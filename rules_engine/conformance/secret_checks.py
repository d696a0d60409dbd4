"""Conformance, for every game and set-up: nobody learns a secret, and bots imagine all that is possible."""

from collections.abc import Iterable
from itertools import product
from random import Random

from rules_engine import codec, referee
from rules_engine.chance import RandomChance
from rules_engine.conformance.checks import Checks
from rules_engine.conformance.playthroughs import (
    Setup,
    landmark_positions,
    landmarks,
    playthrough,
    setups,
    verb_of,
)
from rules_engine.conformance.secrecy import (
    cards_of,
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
from rules_engine.records import RecordedChance
from rules_engine.referee import Position

MOST_IMAGININGS = 3000

CHECKS = Checks()


def up_to_verb(move: str) -> str:
    return "".join(move.partition(verb_of(move))[:2])


def check_imaginable(position: Position, viewer: int | None, wanted: Iterable[tuple[str, str]]) -> None:
    rng, view, missing = Random(0), position.view(viewer), set(wanted)
    for _ in range(MOST_IMAGININGS):
        missing -= whereabouts(imagined(position, view, rng))
        if not missing:
            break
    assert not missing, f"Viewer {viewer} never imagines {sorted(missing)}"


@CHECKS.on(setups)
def cards_are_conserved(setup: Setup) -> None:
    first, *later = (census(moment.position) for moment in playthrough(setup))
    assert first or not setup.game.secrets
    assert all(cards.items() == first.items() for cards in later)


@CHECKS.on(setups)
def an_imagined_state_looks_the_same_to_its_viewer(setup: Setup) -> None:
    rng = Random(0)
    for position, viewer in product(landmark_positions(setup), setup.viewers):
        twin = imagined(position, position.view(viewer), rng)
        assert shown_to(setup, twin, viewer) == shown_to(setup, position, viewer)
        assert census(twin).items() == census(position).items()


@CHECKS.on(setups)
def every_card_can_be_imagined_where_it_truly_is(setup: Setup) -> None:
    for index, position in enumerate(landmark_positions(setup)):
        check_imaginable(position, setup.viewers[index % len(setup.viewers)], whereabouts(position))


@CHECKS.on(setups)
def a_card_unseen_at_the_opening_turns_up_in_every_hidden_pile(setup: Setup) -> None:
    position = playthrough(setup)[0].position
    for viewer in (0, None) if cards_of(setup.game).secret_fields else ():
        hidden = [pile.name for pile in piles(position) if pile.cards and viewer not in pile.seen_by]
        pairs = product(never_seen(setup)[0][viewer], hidden)
        same_deck = [pair for pair in pairs if len({name.rpartition("/")[0] for name in pair}) == 1]
        check_imaginable(position, viewer, same_deck)


@CHECKS.on(setups)
def no_view_names_an_unseen_card(setup: Setup) -> None:
    for index, viewer in product(landmarks(setup), setup.viewers):
        view = codec.encode(playthrough(setup)[index].position.view(viewer))
        listed = [value for field, value in view.items() if field not in cards_of(setup.game).tallies]
        assert not texts(listed) & never_seen(setup)[index][viewer]


@CHECKS.on(setups)
def no_event_names_a_card_unseen_by_its_audience(setup: Setup) -> None:
    unseen = never_seen(setup)
    for index, moment in enumerate(playthrough(setup)):
        drawn = {card for line in moment.chance_lines if line.startswith("draw") for card in line.split()}
        for told in moment.transition.events:
            named = texts(codec.encode(told.event)) - drawn
            for viewer in filter(told.reaches, setup.viewers):
                assert not named & unseen[index][viewer] & unseen[max(index - 1, 0)][viewer], told


@CHECKS.on(setups)
def swapping_unseen_cards_changes_nothing_that_is_shown(setup: Setup) -> None:
    moments, unseen, rng = playthrough(setup), never_seen(setup), Random(0)
    for index, viewer in product(landmarks(setup)[1:], setup.viewers):
        moment, move = moments[index], moments[index].transition.move
        before, mover = moment.cause
        cards = of_one_deck(unseen[index - 1][viewer] & unseen[index][viewer], move)
        if len(cards) < 2 or not cards_of(setup.game).secret_fields:
            continue
        pair = rng.sample(cards, 2)
        twin = swapped(before, *pair)
        tried = [move, *(f"{up_to_verb(move)} {plain(card)}" for card in pair)]
        assert shown_to(setup, twin, viewer, tried) == shown_to(setup, before, viewer, tried)
        # The swap may have given the mover a card that it would have had to play instead.
        if move in twin.legal_moves(mover):
            played = referee.play(twin, mover, move, RecordedChance(moment.chance_lines))
            assert result_for(setup, played, viewer) == result_for(setup, moment.transition, viewer)


@CHECKS.on(setups)
def others_cannot_tell_concealed_moves_apart(setup: Setup) -> None:
    for index in landmarks(setup)[1:]:
        moment, move = playthrough(setup)[index], playthrough(setup)[index].transition.move
        before, mover = moment.cause
        if not cards_of(setup.game).conceals(before.state, move):
            continue
        alike = [other for other in before.legal_moves(mover) if up_to_verb(other) == up_to_verb(move)]
        for other, viewer in product(alike[:7], set(setup.viewers) - {mover}):
            played = referee.play(before, mover, other, RecordedChance(moment.chance_lines))
            assert result_for(setup, played, viewer) == result_for(setup, moment.transition, viewer)
            if other == alike[0]:
                check_imaginable(moment.position, viewer, whereabouts(played.position))


@CHECKS.on(setups)
def an_aside_changes_nothing_for_other_sides(setup: Setup) -> None:
    for position, side in product(landmark_positions(setup), setup.game.sides(setup.players)):
        for seat, move in product(side, sorted(setup.game.asides)):
            if move not in position.legal_moves(seat):
                continue
            chance = RandomChance(Random(0))
            played = referee.play(position, seat, move, chance)
            assert chance.lines == []
            for viewer in set(setup.viewers) - set(side):
                assert result_for(setup, played, viewer) == ([], shown_to(setup, position, viewer))
