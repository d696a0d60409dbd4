"""Conformance, for every game and set-up: turns, the end, replays, storage and leaving."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from rules_engine import codec, records, referee, rounds
from rules_engine.chance import RandomChance
from rules_engine.conformance.checks import Checks
from rules_engine.conformance.playthroughs import (
    Setup,
    digest,
    fullest,
    fullest_one,
    landmark_positions,
    play_on,
    playthrough,
    setups,
)
from rules_engine.errors import GameOverError
from rules_engine.referee import Position

CHECKS = Checks()
_JSON_TYPES: dict[str, list[type]] = {
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "string": [str],
    "array": [list],
    "object": [dict],
    "null": [type(None)],
}
schema_of: Callable[[Any], dict[str, Any]] = cache(codec.schema)


def check_ended(position: Position) -> None:
    assert position.over
    assert position.waiting_on == ()
    assert not any(position.legal_moves(seat) for seat in range(position.players))
    assert position.winners == tuple(sorted(set(position.winners) & set(range(position.players))))


@CHECKS.on(setups)
def play_ends_and_then_nothing_is_legal(setup: Setup) -> None:
    last = playthrough(setup)[-1]
    check_ended(last.position)
    sides = setup.game.sides(setup.players)
    winning = [seat for side in sides if side[0] in last.position.winners for seat in side]
    assert last.position.winners == tuple(sorted(winning)) != ()
    with suppress(GameOverError):
        referee.play(last.position, last.cause[1], last.transition.move, RandomChance(Random(0)))
        raise AssertionError("A move was accepted after the end.")


@CHECKS.on(setups)
def an_awaited_seat_has_a_move_and_the_others_have_only_asides(setup: Setup) -> None:
    for moment in playthrough(setup)[:-1]:
        position = moment.position
        moves = [position.legal_moves(seat) for seat in setup.seats]
        movers = tuple(seat for seat in setup.seats if set(moves[seat]) - setup.game.asides)
        assert position.waiting_on == movers != ()
        assert all(len(set(listed)) == len(listed) for listed in moves)
        assert len(position.scores) == setup.players


@CHECKS.on(setups)
def a_turn_that_goes_on_still_awaits_its_seat(setup: Setup) -> None:
    for moment in playthrough(setup):
        assert not moment.transition.same_turn or moment.seat in moment.position.waiting_on


@CHECKS.on(setups)
def a_formality_is_the_seats_only_move_but_for_asides(setup: Setup) -> None:
    for moment in playthrough(setup):
        for seat in moment.position.waiting_on:
            if move := moment.position.formality(seat):
                moves = rounds.moves_in(rounds.round_of(move), moment.position.legal_moves(seat))
                assert set(moves) - setup.game.asides == {move}


@CHECKS.on(setups)
def a_games_record_replays_it(setup: Setup) -> None:
    log: list[dict[str, object]] = []
    for moment in playthrough(setup):
        if moment.before:
            log.append({"seat": moment.seat, "move": moment.transition.move.swapcase()})
        log += ({"chance": line} for line in moment.chance_lines)
    head = {"format": records.FORMAT, "game": setup.game.slug, "rules": setup.game.rules}
    record = records.parse(head | {"players": setup.players, "options": dict(setup.options), "log": log})
    assert list(records.transitions(record)) == [moment.transition for moment in playthrough(setup)]


@CHECKS.on(fullest_one)
def a_game_runs_alike_under_any_hash_seed(setup: Setup) -> None:
    program = (
        "import sys; from rules_engine import registry;"
        "from rules_engine.conformance import playthroughs as p;"
        "print(*map(p.digest, p.fullest(registry.find(sys.argv[1], int(sys.argv[2])))))"
    )
    for hash_seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-P", "-c", program, setup.game.slug, str(setup.game.rules)],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            text=True,
        )
        alike = printed.split() == [digest(one) for one in fullest(setup.game)]
        assert alike, "Something depends on the order of a set, or on chance that is not from `Chance`."


def fits(data: Any, schema: dict[str, Any]) -> bool:
    """As much of JSON Schema as `codec.schema` writes."""
    if "anyOf" in schema:
        return any(fits(data, branch) for branch in schema["anyOf"])
    if type(data) not in _JSON_TYPES[schema["type"]] or data not in schema.get("enum", [data]):
        return False
    if isinstance(data, dict):
        return all(fits(data[name], part) for name, part in schema["properties"].items())
    return not isinstance(data, list) or all(fits(item, schema["items"]) for item in data)


def check_stored(value: Any) -> None:
    data = json.loads(json.dumps(codec.encode(value)))
    # Unlike ==, repr tells True from 1, and an enum's member from its text.
    assert repr(codec.decode(type(value), data)) == repr(value)
    assert fits(data, schema_of(type(value))), f"{value!r} does not fit its annotations."


@CHECKS.on(setups)
def states_and_views_survive_storage_and_match_their_schemas(setup: Setup) -> None:
    for index, position in enumerate(landmark_positions(setup)):
        view = position.view(setup.viewers[index % len(setup.viewers)])
        assert (type(position.state), type(view)) == (setup.game.state_type, setup.game.view_type)
        check_stored(position.state)
        check_stored(view)


@CHECKS.on(fullest_one)
def events_are_declared_survive_storage_and_match_their_schemas(setup: Setup) -> None:
    game = setup.game
    moments = [moment for one in setups(game) for moment in playthrough(one)]
    events = {told.event for moment in moments for told in moment.transition.events}
    assert {type(event) for event in events} <= set(game.event_types)
    assert len(set(map(codec.type_name, game.event_types))) == len(game.event_types)
    for event in events:
        check_stored(event)


@CHECKS.on(setups)
def any_seats_can_leave_at_any_point(setup: Setup) -> None:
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


@CHECKS.on(fullest)
def play_still_ends_after_a_seat_leaves_and_that_seat_loses(setup: Setup) -> None:
    rng = Random(0)
    for seat in setup.seats:
        position = referee.leave(
            rng.choice(playthrough(setup)[:-1]).position, [seat], RandomChance(rng)
        ).position
        *_, end = position, *(moment.position for moment in play_on(position, rng))
        check_ended(end)
        assert end.winners
        assert seat not in end.winners


@CHECKS.on(fullest)
def every_seat_can_leave_at_once(setup: Setup) -> None:
    rng = Random(0)
    position = referee.leave(playthrough(setup)[0].position, setup.seats, RandomChance(rng)).position
    *_, end = position, *(moment.position for moment in play_on(position, rng))
    check_ended(end)
