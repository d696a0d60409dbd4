"""Matchpoints, against a count that compares every pair."""

from fractions import Fraction
from random import Random

import pytest

from games.domain import matchpoints

FIELDS = [{who: rng.randint(-4, 4) for who in range(rng.randint(2, 30))} for rng in map(Random, range(200))]


def test_a_share_counts_one_for_each_result_beaten_and_a_half_for_each_tied():
    for field in FIELDS:
        for who, share in matchpoints.shares(field).items():
            others = [result for other, result in field.items() if other != who]
            points = sum(field[who] > result for result in others) + Fraction(others.count(field[who]), 2)
            assert share == points / len(others)


def test_the_field_averages_a_half():
    for field in FIELDS:
        assert sum(matchpoints.shares(field).values()) == Fraction(len(field), 2)


def test_the_side_that_held_the_other_cards_gets_the_rest():
    for field in FIELDS:
        ours, theirs = matchpoints.shares(field), matchpoints.shares({w: -r for w, r in field.items()})
        assert all(ours[who] + theirs[who] == 1 for who in field)


@pytest.mark.parametrize(("field", "expected"), [({}, {}), ({"north": -3}, {"north": Fraction(1, 2)})])
def test_a_field_too_small_to_compare(field, expected):
    assert matchpoints.shares(field) == expected


def test_a_round_that_was_not_played_scores_nothing():
    rounds = [{"north": 2, "east": 1}, {"east": 1, "west": 1}]
    assert matchpoints.overall(rounds) == {"north": Fraction(1, 2), "east": Fraction(1, 4), "west": 0.25}


def test_a_place_is_one_more_than_the_number_who_did_better():
    for field in FIELDS:
        scores = matchpoints.shares(field)
        places = matchpoints.places(scores)
        assert list(places.values()) == sorted(places.values())
        assert places == {who: 1 + sum(other > scores[who] for other in scores.values()) for who in field}


def test_a_percentage_has_one_decimal_place():
    assert matchpoints.percent(Fraction(2, 3)) == 66.7
