"""Pairings and standings hold their properties for any field and any results."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.domain.tournaments import cup, meetings, partners, round_robin, swiss
from games.domain.tournaments.meetings import Meeting, Result
from games.domain.tournaments.standings import TieBreak, standings

quick = settings(max_examples=30, deadline=None, derandomize=True)
seeds = st.integers(0, 10**6).map(Random)


def decided(games, rng, results=tuple(Result)):
    return [game if game.result else replace(game, result=rng.choice(results), played=True) for game in games]


def nobody_is_twice_in_a_round(games):
    return max(Counter((game.round, one) for game in games for one in game.entrants).values()) == 1


def test_in_a_round_robin_each_two_meet_once_and_share_the_first_seat():
    for count in range(2, 41):
        games = round_robin.all_play_all(count)
        assert sorted(tuple(sorted(game.entrants)) for game in games) == list(combinations(range(count), 2))
        assert nobody_is_twice_in_a_round(games)
        at_home = Counter(game.home[0] for game in games)
        assert all(abs(2 * at_home[one] - (count - 1)) <= 1 for one in range(count))


def test_with_changing_partners_each_two_are_partners_once():
    for count in range(4, 41):
        games = round_robin.changing_partners(count)
        sides = [tuple(sorted(side)) for game in games for side in (game.home, game.away) if side]
        assert sorted(sides) == list(combinations(range(count), 2))
        assert nobody_is_twice_in_a_round(games)
        assert sum(not game.away for game in games) == (count % 4 > 1)
        against = Counter(frozenset(two) for game in games for two in product(game.home, game.away))
        assert max(against.values()) <= 5


@quick
@given(st.integers(4, 12), st.integers(1, 4), st.booleans(), seeds)
def test_every_game_gets_its_turn_within_the_limit(count, at_once, changing, rng):
    made = round_robin.changing_partners(count) if changing else round_robin.all_play_all(count)
    waiting, running = [game for game in made if game.away], []
    while waiting:
        running += round_robin.startable(waiting, running, at_once)
        waiting = [game for game in waiting if game not in running]
        assert max(Counter(one for game in running for one in game.entrants).values()) <= at_once
        running.remove(rng.choice(running))


def test_the_games_of_someone_on_vacation_wait():
    started = round_robin.startable(round_robin.all_play_all(4), [], at_once=3, away={0})
    assert sorted(sorted(game.entrants) for game in started) == [[1, 2], [1, 3], [2, 3]]


@quick
@given(st.integers(2, 21), seeds)
def test_a_swiss_repeats_no_pairing_and_no_bye(count, rng):
    games = []
    for _ in range(swiss.most_rounds(count)):
        paired = swiss.next_round(range(count), games)
        assert sorted(one for game in paired for one in game.entrants) == list(range(count))
        games += decided(paired, rng)
    assert len({frozenset(game.entrants) for game in games}) == len(games)


def test_a_swiss_pairs_like_with_like_and_gives_the_bye_to_the_lowest():
    games = decided(swiss.next_round(range(15), []), Random(1), [Result.HOME, Result.AWAY])
    points = {row.entrant: row.points for row in standings(15, games, [])}
    *tables, bye = swiss.next_round(range(15), games)
    assert all(points[game.home[0]] == points[game.away[0]] for game in tables)
    assert (points[bye.home[0]], bye.away) == (0, ())


def test_a_swiss_keeps_people_apart_unless_they_must_meet():
    apart = {frozenset(two) for two in [(0, 1), (0, 2)]}
    assert {frozenset(g.entrants) for g in swiss.next_round(range(4), [], apart)} >= {frozenset((0, 3))}
    assert len(swiss.next_round(range(2), [], apart)) == 1


def test_a_swiss_stops_when_only_a_repeat_is_left():
    assert swiss.next_round([0, 1], [Meeting(1, (0,), (1,), Result.HOME)]) == []


def test_the_matching_library_is_not_loaded_until_a_round_is_paired():
    check = "import sys, games.domain.tournaments.swiss; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@quick
@given(st.integers(2, 33), st.booleans(), seeds)
def test_a_cup_ends_and_nobody_plays_on_after_losing(count, all_turn_up, rng):
    results = [result for result in Result if not (all_turn_up and result is Result.NEITHER)]
    games, out = [], set()
    while paired := decided(cup.next_round(count, games), rng, results):
        assert out.isdisjoint(one for game in paired for one in game.entrants)
        decisive = [game for game in paired if game.result not in (Result.SHARED, Result.VOID)]
        out |= {one for game in decisive for one in game.entrants if not game.points(one)}
        games += paired
    assert {one for game in games if game.round == 1 for one in game.entrants} == set(range(count))
    if all_turn_up:
        assert [row.place for row in standings(count, games, [], knock_out=True)][:2] == [1, 2]


@quick
@given(st.integers(2, 10), seeds)
def test_standings_add_up_and_do_not_depend_on_the_order_of_results(count, rng):
    games = decided(round_robin.all_play_all(count), rng)
    rows = standings(count, games, list(TieBreak))
    scoring = sum(game.result not in (Result.VOID, Result.NEITHER) for game in games)
    assert sum(row.points for row in rows) == 2 * scoring
    merits = [(row.points, row.tie_breaks) for row in rows]
    assert [row.place for row in rows] == [1 + sum(other > own for other in merits) for own in merits]
    assert standings(count, rng.sample(games, len(games)), list(TieBreak)) == rows


def test_each_tie_break_by_hand():
    games = [
        Meeting(1, (0,), (1,), Result.HOME, played=True, share=75),
        Meeting(1, (2,), (), Result.HOME),
        Meeting(2, (2,), (0,), Result.SHARED, played=True, share=50),
        Meeting(2, (1,), (), Result.HOME),
    ]
    assert [(row.entrant, row.points, row.tie_breaks) for row in standings(3, games, list(TieBreak))] == [
        (0, 3, (62.5, 1, 5, 3.5, 1)),
        (2, 3, (50, 1, 6, 4.5, 0)),
        (1, 2, (25, 0, 5, 2, 0)),
    ]


@pytest.mark.parametrize(
    ("winners", "gone", "result"),
    [
        ([0, 2], [], Result.HOME),
        ([1], [3], Result.AWAY),
        ([0, 1, 2, 3], [], Result.SHARED),
        ([0, 2], [0, 2], Result.AWAY),
        ([0, 1, 2, 3], [0, 1, 2, 3], Result.NEITHER),
    ],
)
def test_every_ending_gives_a_result(winners, gone, result):
    assert meetings.of_table([(0, 2), (1, 3)], winners, gone) is result


def test_nobody_is_paired_against_their_wish():
    wishes = {1: 2, 2: 1, 3: 1, 4: 99, 5: None, 6: 5, 7: 5, 8: None, 9: None, 10: None}
    assert partners.pairs(wishes) == [(1, 2), (6, 5), (8, 9), (10,)]
