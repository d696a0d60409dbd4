"""The referee: checking a set-up and a move, and seats that leave."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import bots, errors, referee, registry
from rules_engine.chance import RandomChance
from rules_engine.records import RecordedChance

NO_CHANCE = RecordedChance([])


def opening(slug, players, **options):
    return referee.start(registry.find(slug), players, options, RandomChance(Random(0))).position


def tricks(position, *hands):
    """Plays Suit Game tricks. Each seat has a string of its ranks, in order."""
    for ranks in zip(*map(str.split, hands), strict=True):
        for seat, rank in enumerate(ranks):
            position = referee.play(position, seat, f"play {rank}", NO_CHANCE).position
    return position


def test_a_move_is_reported_in_its_canonical_spelling():
    assert referee.play(opening("suit-game", 2), 0, " PLAY \t q\n", NO_CHANCE).move == "play Q"


@pytest.mark.parametrize(
    ("seat", "text", "error"),
    [
        (1, "roll", errors.NotYourTurnError),
        (0, "hop", errors.IllegalMoveError),
        (0, " ", errors.MalformedMoveError),
        (0, "roll\0", errors.MalformedMoveError),
        (0, "x" * 201, errors.MalformedMoveError),
        (-1, "roll", errors.RulesError),
        (2, "roll", errors.RulesError),
    ],
)
def test_each_kind_of_refusal_has_its_own_error_and_draws_no_chance(seat, text, error):
    dice = RandomChance(Random(0))
    with pytest.raises(errors.RulesError) as caught:
        referee.play(opening("john-o-groats", 2), seat, text, dice)
    assert type(caught.value) is error
    assert dice.lines == []


@pytest.mark.parametrize(
    ("players", "options", "field"),
    [
        (2, {}, "players"),
        (4, {"fog": True}, "options"),
        (4, {"thief": 1}, "options"),
        (3, {"thief": True}, "options"),
    ],
)
def test_a_bad_set_up_names_its_field(players, options, field):
    with pytest.raises(errors.SetupError) as caught:
        opening("four-kingdoms", players, **options)
    assert caught.value.field == field


def test_an_option_for_four_seats_may_be_given_as_off_with_three():
    settled = referee.settle_options(registry.find("four-kingdoms"), 3, {"thief": False, "plague": True})
    assert settled == {"crusade": False, "plague": True, "thief": False, "revolt": False, "gold": "10"}


def test_a_seat_that_left_loses_whatever_its_bot_achieves():
    position = referee.leave(opening("suit-game", 3), [0], NO_CHANCE).position
    hands = "5 6 7 8 9 10 J Q K A 2 3 4", "4 5 6 7 8 9 10 J Q K A 2 3", "4 5 6 7 8 9 10 J Q K A 2 3"
    position = tricks(position, *hands)
    assert position.scores[0] > position.scores[1] == position.scores[2]
    assert position.winners == (1, 2)


def test_closing_a_table_gives_the_win_to_the_best_seat_that_is_not_absent():
    position = tricks(opening("suit-game", 3), "9 8 4", "4 5 9", "5 4 6")
    assert position.scores == (6, 3, 0)
    closed = referee.close(position, [0]).position
    assert (closed.winners, closed.waiting_on, closed.legal_moves(1)) == ((1,), (), ())


def test_nobody_wins_a_table_that_closes_with_every_seat_absent():
    closed = referee.close(opening("suit-game", 3), [0, 1, 2]).position
    assert (closed.over, closed.winners) == (True, ())


def test_a_game_is_found_in_its_newest_rules_unless_an_older_is_named(monkeypatch):
    old = registry.find("jocasta")
    new = replace(old, rules=old.rules + 1)
    monkeypatch.setattr(registry, "VERSIONS", (old, new))
    assert registry.games() == (new,)
    assert (registry.find("jocasta"), registry.find("jocasta", old.rules)) == (new, old)


def test_a_bot_level_that_a_game_lacks_is_refused():
    with pytest.raises(errors.SetupError, match=r'no bot of level "hard". It has random'):
        bots.strategy(replace(registry.find("jocasta"), bots={}), "hard")
