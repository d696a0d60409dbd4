"""Every game's line for its phase, and the reasons that it gives for moves."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import bots, referee, registry
from rules_engine.chance import RandomChance
from rules_engine.titles import four_kingdoms, jocasta
from rules_engine.titles.jocasta.board import Piece

TABLES = [(game, players) for game in registry.games() for players in game.seat_counts]
LONGEST_LINE = 110


def positions(game, players, seed=1):
    """Each position of a game between easy bots, with every option on, and a seat that it awaits."""
    rng = Random(seed)
    chance = RandomChance(rng)
    switches = [
        o.name for o in game.options if o.default is False and players in (o.seat_counts or [players])
    ]
    position = referee.start(game, players, dict.fromkeys(switches, True), chance).position
    while not position.over:
        seat = position.waiting_on[0]
        moves = tuple(move for move in position.legal_moves(seat) if move not in game.asides)
        yield position, seat, moves
        move = bots.choose(game, "easy", position.view(seat), moves, rng)
        position = referee.play(position, seat, move, chance).position
    yield position, None, ()


def named(value):
    return getattr(value, "slug", None)


@pytest.mark.parametrize(("game", "players"), TABLES, ids=named)
def test_every_phase_has_a_short_line_for_every_reader_until_the_end(game, players):
    for position, awaited, _ in positions(game, players):
        for reader in (awaited, 1, None):
            brief = game.wording.brief(position.view(reader))
            assert (brief is None) == position.over
            assert position.over or (brief.task and 0 < len(brief.line) <= LONGEST_LINE), brief


@pytest.mark.parametrize(("game", "players"), [each for each in TABLES if each[0].skill], ids=named)
def test_a_reason_names_a_legal_rival_and_has_a_sentence(game, players):
    found = []
    for position, seat, (move, *others) in list(positions(game, players))[:-1][::3][:8]:
        if others and (
            evidence := game.explainer.measure(position.view(seat), move, tuple(others), Random(1))
        ):
            assert evidence.other in others
            found.append(
                game.explainer.sentences[evidence.code].format(move="A", other="B", **evidence.numbers)
            )
    assert found


def first_speaker_holding(hand, face_up):
    position, seat, _ = next(positions(four_kingdoms.GAME, 4))
    view = position.view(seat)
    return replace(
        view, hand=tuple(hand.split()), face_up=face_up, charmed=False, options=type(view.options)()
    )


def test_crowning_a_strong_hand_is_explained_by_its_battles_and_passing_it_by_nothing():
    view = first_speaker_holding("blue-friar blue-knight blue-queen blue-king wizard", "blue-peasant")
    measure = four_kingdoms.GAME.explainer.measure
    evidence = measure(view, "crown blue", ("pass",), Random(1))
    assert evidence.numbers["mine"] > evidence.numbers["theirs"]
    assert (evidence.code, evidence.numbers["mine"]) == ("three_battles", 100)
    assert measure(view, "pass", ("crown blue",), Random(1)) is None


def test_a_jocasta_reason_counts_the_rolls_that_would_capture():
    position, seat, _ = next(positions(jocasta.GAME, 2))
    pieces = (Piece(square="e1", seat=0, number=1), Piece(square="h2", seat=1, number=1))
    view = replace(position.view(seat), pieces=pieces, die=1)
    measure = jocasta.GAME.explainer.measure
    evidence = measure(view, "move e1 d1", ("move e1 e2",), Random(1))
    assert (evidence.code, evidence.numbers) == ("safer", {"mine": 0, "theirs": 1})
