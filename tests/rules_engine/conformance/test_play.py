"""Conformance, for every game and set-up: turns, the end, replays, storage and leaving."""

import json
import os
import subprocess
import sys
from functools import cache
from random import Random

import pytest
from jsonschema import Draft202012Validator

from rules_engine import codec, records, referee, registry, rounds
from rules_engine.chance import RandomChance
from rules_engine.errors import GameOverError
from tests.harness.environment import ROOT
from tests.rules_engine.conformance.playthroughs import (
    FULLEST,
    GAMES,
    SETUPS,
    digest,
    landmark_positions,
    play_on,
    playthrough,
)

every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)


def check_ended(position):
    assert position.over
    assert position.waiting_on == ()
    assert not any(position.legal_moves(seat) for seat in range(position.players))
    assert position.winners == tuple(sorted(set(position.winners) & set(range(position.players))))


@every_setup
def test_play_ends_and_then_nothing_is_legal(setup):
    last = playthrough(setup)[-1]
    check_ended(last.position)
    sides = setup.game.sides(setup.players)
    winning = [seat for side in sides if side[0] in last.position.winners for seat in side]
    assert last.position.winners == tuple(sorted(winning)) != ()
    with pytest.raises(GameOverError):
        referee.play(last.position, last.seat, last.transition.move, RandomChance(Random(0)))


@every_setup
def test_an_awaited_seat_has_a_move_and_the_others_have_only_asides(setup):
    for moment in playthrough(setup)[:-1]:
        position = moment.position
        moves = [position.legal_moves(seat) for seat in setup.seats]
        movers = tuple(seat for seat in setup.seats if set(moves[seat]) - setup.game.asides)
        assert position.waiting_on == movers != ()
        assert all(len(set(listed)) == len(listed) for listed in moves)
        assert len(position.scores) == setup.players


@every_setup
def test_a_turn_that_goes_on_still_awaits_its_seat(setup):
    for moment in playthrough(setup):
        assert not moment.transition.same_turn or moment.seat in moment.position.waiting_on


@every_setup
def test_a_formality_is_the_seats_only_move_but_for_asides(setup):
    for moment in playthrough(setup):
        for seat in moment.position.waiting_on:
            if move := moment.position.formality(seat):
                moves = rounds.moves_in(rounds.round_of(move), moment.position.legal_moves(seat))
                assert set(moves) - setup.game.asides == {move}


@every_setup
def test_a_games_record_replays_it(setup, monkeypatch):
    monkeypatch.setattr(registry, "VERSIONS", GAMES)
    log = []
    for moment in playthrough(setup):
        if moment.before:
            log.append({"seat": moment.seat, "move": moment.transition.move.swapcase()})
        log += ({"chance": line} for line in moment.chance_lines)
    head = {"format": records.FORMAT, "game": setup.game.slug, "rules": setup.game.rules}
    record = records.parse(head | {"players": setup.players, "options": dict(setup.options), "log": log})
    assert list(records.transitions(record)) == [moment.transition for moment in playthrough(setup)]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_game_runs_alike_under_any_hash_seed(hash_seed):
    program = (
        "import sys; from tests.rules_engine.conformance.playthroughs import SETUPS, digest;"
        "print(*(digest(setup) for setup in SETUPS if str(setup) in sys.argv))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", program, *map(str, FULLEST)],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        cwd=ROOT,
        text=True,
    )
    assert dict(zip(FULLEST, printed.split(), strict=True)) == {setup: digest(setup) for setup in FULLEST}


@cache
def validator(kind):
    return Draft202012Validator(codec.schema(kind))


def check_stored(value, against_schema):
    data = json.loads(json.dumps(codec.encode(value)))
    # Unlike ==, repr tells True from 1, and an enum's member from its text.
    assert repr(codec.decode(type(value), data)) == repr(value)
    if against_schema:
        validator(type(value)).validate(data)


@every_setup
def test_states_and_views_survive_storage_and_match_their_schemas(setup):
    for index, position in enumerate(landmark_positions(setup)):
        view = position.view(setup.viewers[index % len(setup.viewers)])
        assert (type(position.state), type(view)) == (setup.game.state_type, setup.game.view_type)
        check_stored(position.state, setup in FULLEST)
        check_stored(view, setup in FULLEST)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
def test_events_are_declared_survive_storage_and_match_their_schemas(game):
    moments = [moment for setup in SETUPS if setup.game is game for moment in playthrough(setup)]
    events = {told.event for moment in moments for told in moment.transition.events}
    assert {type(event) for event in events} <= set(game.event_types)
    assert len(set(map(codec.type_name, game.event_types))) == len(game.event_types)
    for event in events:
        check_stored(event, against_schema=True)


@every_setup
def test_any_seats_can_leave_at_any_point(setup):
    rng = Random(0)
    for moment in playthrough(setup)[:-1]:
        leaving = rng.sample(setup.seats, rng.randint(1, setup.players - 1))
        left = referee.leave(moment.position, leaving, RandomChance(rng))
        position = left.position
        assert all(setup.game.wording.narrate(told.event, setup.names) for told in left.events)
        if position.over:
            check_ended(position)
            assert position.winners
            # The last seats in the game share the win if they all leave together.
            shared = len(position.winners) > 1 and set(position.winners) <= set(leaving)
            assert shared or not set(position.winners) & set(leaving)
        else:
            assert position.waiting_on
            assert all(map(position.legal_moves, position.waiting_on))
            assert not (setup.game.forfeit and any(map(position.legal_moves, leaving)))


@pytest.mark.parametrize("setup", FULLEST, ids=str)
def test_play_still_ends_after_a_seat_leaves_and_that_seat_loses(setup):
    rng = Random(0)
    for seat in setup.seats:
        position = referee.leave(
            rng.choice(playthrough(setup)[:-1]).position, [seat], RandomChance(rng)
        ).position
        *_, end = position, *(moment.position for moment in play_on(position, rng))
        check_ended(end)
        assert end.winners
        assert seat not in end.winners


@pytest.mark.parametrize("setup", FULLEST, ids=str)
def test_every_seat_can_leave_at_once(setup):
    rng = Random(0)
    position = referee.leave(playthrough(setup)[0].position, setup.seats, RandomChance(rng)).position
    *_, end = position, *(moment.position for moment in play_on(position, rng))
    check_ended(end)
