"""Conformance, for every game and set-up: its words work in every position, for every viewer."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

from rules_engine import codec, referee
from rules_engine.conformance.checks import Checks
from rules_engine.conformance.playthroughs import Setup, fullest_one, landmark_positions, playthrough, setups
from rules_engine.protocol import Names
from rules_engine.sentences import Addressed

CHECKS = Checks()


def check_line(text: str) -> None:
    assert text.strip(), "The words are empty."
    assert text.isprintable(), text
    assert "None" not in text, text


@CHECKS.on(setups)
def every_event_is_a_sentence(setup: Setup) -> None:
    for moment in playthrough(setup):
        for told in moment.transition.events:
            sentence = setup.game.wording.narrate(told.event, setup.names)
            check_line(sentence)
            assert sentence.endswith((".", "!")), sentence


@CHECKS.on(setups)
def every_position_is_described(setup: Setup) -> None:
    for index, moment in enumerate(playthrough(setup)):
        viewer = setup.viewers[index % len(setup.viewers)]
        lines = setup.game.wording.describe(moment.position.view(viewer), setup.names)
        assert lines
        for line in lines:
            check_line(line)
            # A name may end in a number, as in "Easy bot 3".
            assert not re.search(rf"({'|'.join(setup.names)}) \d", line)


def check_addressed(words: Callable[[Any, Names], Any], subject: Any, names: Names, reader: int) -> None:
    """Where a spectator reads the reader's name, the reader reads "you". Nobody else's name is lost."""
    plain, addressed = (words(subject, given) for given in (names, Addressed(names, reader)))
    plain, addressed = ("\n".join(text) if isinstance(text, tuple) else text for text in (plain, addressed))
    assert names[reader] not in addressed
    assert "{" not in addressed
    if names[reader] in plain:
        assert re.search(r"\b[Yy]our?\b", addressed)
    assert not re.search(r"\b[Yy]ou (is|was|has)\b|\b[Yy]ou's|(^|[.!] )you|[a-z,] You\b", addressed)
    assert all(name in addressed for name in names if name in plain and name != names[reader])


@CHECKS.on(setups)
def events_call_their_reader_you(setup: Setup) -> None:
    for moment in playthrough(setup):
        for told in moment.transition.events:
            for reader in filter(told.reaches, setup.seats):
                check_addressed(setup.game.wording.narrate, told.event, setup.names, reader)


@CHECKS.on(setups)
def positions_call_their_reader_you(setup: Setup) -> None:
    for index, moment in enumerate(playthrough(setup)):
        reader = setup.seats[index % len(setup.seats)]
        check_addressed(setup.game.wording.describe, moment.position.view(reader), setup.names, reader)


@CHECKS.on(setups)
def every_legal_move_is_canonical_and_has_a_label_of_its_own(setup: Setup) -> None:
    for position in landmark_positions(setup):
        for seat in setup.seats:
            moves, view = position.legal_moves(seat), position.view(seat)
            labels = {setup.game.wording.label(view, move) for move in moves}
            assert len(labels) == len(moves)
            assert tuple(referee.spell(setup.game, move.upper()) for move in moves) == moves
            for label in labels:
                check_line(label)


@CHECKS.on(setups)
def every_illegal_move_gets_a_reason(setup: Setup) -> None:
    rng = Random(0)
    played = sorted({moment.transition.move for moment in playthrough(setup)[1:]})
    verbs = sorted({move.split()[0] for move in played})
    for position in landmark_positions(setup)[:-1]:
        for seat in setup.seats:
            view, legal = position.view(seat), position.legal_moves(seat)
            tried = ["hop", *verbs, *rng.choices(played, k=8), *(f"{move} 0" for move in legal[:3])]
            for move in set(tried) - set(legal):
                if seat in position.waiting_on or move in setup.game.asides:
                    check_line(setup.game.wording.why_not(view, move))


@CHECKS.on(fullest_one)
def every_field_of_a_view_or_event_is_described(setup: Setup) -> None:
    kinds = (setup.game.view_type, *setup.game.event_types)
    lacking = list(dict.fromkeys(name for kind in kinds for name in codec.undescribed(kind)))
    assert not lacking, f'Write Annotated[TYPE, "What it means."] as the type of {", ".join(lacking)}.'
