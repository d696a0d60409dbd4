"""What the match adds to its rounds. The samples and the conformance suite check the rest."""

import pickle
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from rules_engine import bots, referee, registry
from rules_engine.bots import budget
from rules_engine.chance import RandomChance, SeededChance
from rules_engine.conformance.playthroughs import play_on
from rules_engine.errors import IllegalMoveError, SetupError
from rules_engine.titles.four_kingdoms.match import GAME
from rules_engine.titles.four_kingdoms.match.rules import MatchState, outcome
from rules_engine.titles.four_kingdoms.state import Battle, Phase

KEY = b"key"


def opening(players=4, **options):
    return referee.start(GAME, players, options, SeededChance(KEY)).position


def play(position, seat, move):
    return referee.play(position, seat, move, RandomChance(Random(0)))


@pytest.mark.parametrize(("players", "laps", "rounds"), [(4, "3", 12), (4, "1", 4), (3, "2", 6)])
def test_each_seat_deals_once_a_lap_from_seat_0(players, laps, rounds):
    views = opening(players, laps=laps).view(None).rounds
    assert [(view.round_number, view.dealer) for view in views] == [
        (n + 1, n % players) for n in range(rounds)
    ]


@pytest.mark.parametrize(
    ("players", "options"), [(4, {"thief": True}), (3, {"crusade": True}), (4, {"laps": "4"})]
)
def test_an_impossible_option_is_refused(players, options):
    with pytest.raises(SetupError, match=next(iter(options))):
        opening(players, **options)


@pytest.mark.parametrize("typed", ["ROUND  5 Pass", "Round 5: Pass", "round5 pass", "round 05, pass"])
def test_a_move_may_be_typed_as_people_write_it(typed):
    assert play(opening(), 1, typed).move == "round 5 pass"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("pass", 'Begin with the round, as in "round 1"'),
        ("round 13 pass", "There is no round 13: the rounds are 1 to 12."),
        ("round 0 pass", "There is no round 0"),
        ("round 2 pass", "It is not your turn in round 2. Rounds 1, 5 and 9 await you."),
        ("round 1 play wizard", "Round 1: You cannot play now."),
    ],
)
def test_a_refusal_names_its_cause(typed, reason):
    with pytest.raises(IllegalMoveError) as refused:
        play(opening(), 1, typed)
    assert reason in str(refused.value)


def test_a_move_changes_only_its_round_and_its_events_name_it():
    before = opening()
    after = play(before, 1, "round 5 pass")
    changed = [a.number for a, b in zip(before.rounds, after.position.rounds, strict=True) if a != b]
    assert changed == [told.event.round for told in after.events] == [5]
    assert after.position.round(5).moves_made == (0, 1, 0, 0)
    assert pickle.loads(pickle.dumps(after.events)) == after.events


@pytest.mark.parametrize(
    ("gold", "battles", "winners", "code"),
    [
        ((1, 2, 1, 2), (0, 0, 0), (1, 3), "most_gold"),
        ((2, 2, 2, 2), (0, 2, 1, 1, 2), (0, 2), "most_battles"),
        ((2, 2, 2, 2), (0, 3), (0, 1, 2, 3), "level"),
        ((3, 3, 1), (2, 2, 2, 1), (1,), "most_battles"),
        ((3, 3, 1), (2, 2, 2, 1, 0), (0, 1), "level"),
    ],
)
def test_gold_decides_and_then_battles_among_the_level_sides(gold, battles, winners, code):
    won = tuple(Battle((), seat) for seat in battles)
    only = replace(
        opening(len(gold)).state.rounds[0], phase=Phase.OVER, turn=None, gold=gold, finished_battles=won
    )
    ended = outcome(MatchState((only,)))
    assert (ended.winners, ended.code) == (winners, code)


def played_by_bots(level, pick):
    position, moves = opening(laps="1"), {}
    while live := [status for status in position.rounds[:2] if not status.finished]:
        status = pick(live)
        move = bots.choose_in_round(position, status.turn, status.number, level, KEY)
        moves.setdefault(status.number, []).append(move)
        position = play(position, status.turn, move).position
    return moves


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_bots_play_a_round_alike_in_any_order_and_on_a_slow_machine(level, monkeypatch):
    in_order = played_by_bots(level, lambda live: live[0])
    hours = count(step=3600)
    monkeypatch.setattr(budget, "thread_time", lambda: next(hours))
    assert played_by_bots(level, lambda live: live[-1]) == in_order


def test_a_game_to_5_gold_ends_with_the_first_round_that_reaches_it():
    rng = Random(0)
    start = referee.start(registry.find("four-kingdoms"), 4, {"gold": "5"}, RandomChance(rng)).position
    *_, before, last = (moment.position for moment in play_on(start, rng))
    assert max(before.scores) < 5 <= max(last.scores)
    assert last.outcome.reason == "The first team to reach 5 gold wins."
