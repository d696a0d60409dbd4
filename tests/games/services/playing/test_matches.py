"""A match at a table: one clock for a turn of several rounds, and a prompt and a queue for each round."""

from datetime import timedelta
from itertools import cycle

import pytest
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.refusals import IllegalMove, NotFound, NotYourTurn, StalePrompt
from games.models import Entry, Notice
from games.models.ratings import Rating
from games.operations import audits
from games.round_perspective import needing_me
from games.services.playing import hints, play, queues
from games.store import lookup
from rules_engine import rounds
from tests.cast import move, play_on, seen_by, start_table, work

MATCH = "four-kingdoms-match"
DAY = Clock(per_move=86400)


@pytest.fixture
def people(north, east, south, west):
    return north, east, south, west


@pytest.fixture
def table(wait, people):
    """Rounds 1, 5 and 9 await east, and each round that east passes goes on to south."""
    return start_table(MATCH, *people, clock=DAY)


def made_by(by):
    return [entry.move for entry in Entry.objects.filter(kind="move", by=by).order_by("number")]


def told(user):
    return Notice.objects.filter(user=user, kind="your_turn").count()


def test_a_turn_is_one_move_in_each_round_that_it_began_with(table, wait, north, east):
    deadline = seen_by(table, east).deadline
    wait(hours=5)
    move(table, north, "round 4 pass")
    for number in (4, 1, 5):
        move(table, east, f"round {number} pass")
        assert seen_by(table, east).deadline == deadline
    move(table, north, "round 8 pass")
    assert (seen_by(table, east).my_rounds, seen_by(table, east).rounds_owed, told(east)) == ((8, 9), (9,), 1)
    move(table, east, "round 9 pass")
    seen = seen_by(table, east)
    assert (seen.rounds_owed, seen.deadline, told(east)) == ((8,), timezone.now() + timedelta(days=1), 2)


def test_a_stand_in_takes_only_the_rounds_that_were_on_the_clock(table, people, wait, north, east):
    wait(hours=12)
    for user in set(people) - {east}:
        for number in seen_by(table, user).rounds_owed:
            move(table, user, f"round {number} pass")
    move(table, east, "round 5 pass")
    for _ in range(7):
        wait(hours=2)
    assert list(map(rounds.round_of, made_by("stand_in"))) == [1, 9]
    seen = seen_by(table, east)
    assert seen.my_turn
    assert {4, 8, 12} <= set(seen.rounds_owed)


def test_a_round_s_prompt_outlasts_everything_but_my_move_in_it(table, north, east):
    seen = seen_by(table, east)
    move(table, north, "round 4 pass")
    for number in (9, 1, 9, 5, 1):
        play.make_move(table.id, east, f"Round {number}: Pass", seen.prompt_for(number))
    assert made_by("player") == [f"round {number} pass" for number in (4, 9, 1, 5)]
    for prompt in (seen.prompt, seen.prompt_for(4), seen.prompt_for(1), seen_by(table, east).prompt_for(2)):
        with pytest.raises(StalePrompt):
            play.make_move(table.id, east, "round 4 pass", prompt)
    assert audits.audit(table.id).faults == ()


def test_the_seat_s_prompt_outlasts_rounds_that_arrive_and_is_good_once(table, north, east):
    prompt = seen_by(table, east).prompt
    move(table, north, "round 4 pass")
    play.make_move(table.id, east, "round 1 pass", prompt)
    with pytest.raises(StalePrompt):
        play.make_move(table.id, east, "round 5 pass", prompt)


def test_the_seat_s_prompt_outlasts_a_last_card_that_the_site_plays_in_another_round(table, people, east):
    prompt = None
    while not (status := seen_by(table, east).rounds[1]).finished:
        prompt, mover = seen_by(table, east).prompt, people[status.turn]
        move(table, mover, rounds.moves_in(2, (c.move for c in seen_by(table, mover).choices))[-1])
    assert mover != east
    assert len(made_by("site")) == 4
    play.make_move(table.id, east, "round 1 pass", prompt)
    assert made_by("player")[-1] == "round 1 pass"
    assert audits.audit(table.id).faults == ()


def test_a_prompt_from_the_first_pass_cannot_pass_in_the_second(table, people, east):
    old = seen_by(table, east).prompt_for(1)
    play.make_move(table.id, east, "round 1 pass", old)
    for user in (*people[2:], people[0]):
        move(table, user, "round 1 pass")
    play.make_move(table.id, east, "round 1 pass", old)
    assert (len(made_by("player")), 1 in seen_by(table, east).my_rounds) == (4, True)


@pytest.mark.parametrize("text", ["round 13 pass", "round 2 pass", "pass"])
def test_a_wrong_round_is_explained_whichever_prompt_it_quotes(table, east, text):
    seen = seen_by(table, east)
    for prompt in (seen.prompt, seen.prompt_for(1)):
        with pytest.raises(IllegalMove, match="Rounds 1, 5 and 9 await you"):
            play.make_move(table.id, east, text, prompt)
    assert made_by("player") == []


def test_a_queued_round_is_played_while_the_others_wait_for_me(table, wait, north, east):
    queues.set_queue(table.id, east, ["round 4 pass"], number=4)
    queues.set_queue(table.id, east, ["round 8 pass"], number=8)
    move(table, north, "round 4 pass")
    assert not lookup.table(table.id).all_seats[1].plays_itself
    wait(hours=2)
    assert made_by("queue") == ["round 4 pass"]
    assert ([choice.move for choice in seen_by(table, east).queue], told(east)) == (["round 8 pass"], 1)
    assert Notice.objects.get(user=east, kind="your_turn").mail == "sent"


def test_queued_rounds_follow_each_other_as_quickly_as_a_person_s_moves(table, wait, north, east):
    queues.set_queue(table.id, east, ["round 1 pass", "round 5 pass", "round 9 pass"])
    wait(hours=2)
    assert made_by("queue") == ["round 1 pass"]
    assert seen_by(table, east).autoplay_at - timezone.now() <= timedelta(seconds=15)


def test_a_turn_that_plays_itself_calls_me_when_another_round_arrives(table, north, east):
    queues.set_queue(table.id, east, ["round 1 pass", "round 5 pass", "round 9 pass"])
    move(table, north, "round 4 pass")
    assert told(east) == 2


def test_a_queue_that_no_longer_fits_is_dropped_in_its_round_alone(table, north, east):
    queues.set_queue(table.id, east, ["round 4 pass", "round 8 pass"])
    crowning = next(c.move for c in seen_by(table, north).choices if c.move.startswith("round 4 crown"))
    move(table, north, crowning)
    for seat in (3, 0):
        mover = lookup.table(table.id).all_seats[seat].user
        move(table, mover, rounds.moves_in(4, (c.move for c in seen_by(table, mover).choices))[0])
    move(table, east, "round 1 pass")
    seen = seen_by(table, east)
    assert ([choice.move for choice in seen.queue], seen.dropped) == (["round 8 pass"], ("Round 4: Pass",))


def test_a_round_s_queue_takes_no_move_of_another(table, east):
    with pytest.raises(IllegalMove):
        queues.set_queue(table.id, east, ["round 8 pass"], number=4)


def test_a_queue_for_a_wrong_round_is_explained_and_changes_nothing(table, east):
    queues.set_queue(table.id, east, ["round 4 pass"])
    for text, reason in (("round 13 pass", "the rounds are 1 to 12"), ("pass", "Begin with the round")):
        with pytest.raises(IllegalMove, match=reason):
            queues.set_queue(table.id, east, [text])
    with pytest.raises(NotFound, match="no such round"):
        queues.set_queue(table.id, east, [], number=0)
    assert seen_by(table, east).seat.queue == ["round 4 pass"]


def test_only_moves_are_played_round_by_round(wait, north):
    table = start_table(MATCH, north, "easy", "easy", options={"laps": "1"}, visibility="private")
    queues.set_play_only_move(table.id, north, True)
    work()
    while (seen := seen_by(table, north)).choices:
        moves = [choice.move for choice in seen.choices]
        assert all(len(rounds.moves_in(number, moves)) > 1 for number in seen.my_rounds)
        move(table, north)
        while lookup.table(table.id).all_seats[0].autoplay_at or work() or seen_by(table, north).autoplay_at:
            wait(seconds=1)
    assert made_by("queue")
    assert seen.table.status == "finished"


def choices_by_round(seen):
    return {n: rounds.moves_in(n, (choice.move for choice in seen.choices)) for n in seen.rounds_owed}


def test_an_only_move_is_never_made_alone_while_my_other_rounds_wait(table, people, wait, east):
    for user in cycle(people):
        offered = choices_by_round(seen_by(table, user)).values()
        if user == east and min(map(len, offered)) == 1 < max(map(len, offered)):
            break
        for moves in offered:
            move(table, user, moves[-1])
    queues.set_play_only_move(table.id, east, True)
    wait(hours=3)
    seen = seen_by(table, east)
    assert (made_by("queue"), needing_me(seen)) == ([], list(seen.my_rounds))
    forced = [moves[0] for moves in choices_by_round(seen).values() if len(moves) == 1]
    for moves in choices_by_round(seen).values():
        if len(moves) > 1:
            move(table, east, moves[0])
    wait(seconds=15)
    assert made_by("queue") == forced[:1]


def test_a_hint_is_for_one_round_and_lasts_until_i_move_in_it(table, east):
    hints.ask(table.id, east, 5)
    move(table, east, "round 1 pass")
    assert rounds.round_of(seen_by(table, east).hint.move) == 5
    with pytest.raises(NotYourTurn, match="round 2"):
        hints.ask(table.id, east, 2)
    move(table, east, "round 5 pass")
    assert seen_by(table, east).hint is None


def test_a_finished_match_is_rated_as_four_kingdoms_and_reviewed_round_by_round(north, east, south):
    table = play_on(start_table(MATCH, north, east, south, options={"laps": "1"}, rated=True, clock=DAY))
    work()
    assert {(rating.slug, rating.games) for rating in Rating.objects.all()} == {("four-kingdoms", 1)}
    assert len(made_by("site")) == 9
    assert audits.audit(table.id).faults == ()
    decisions = seen_by(table, north).decisions()
    assert {len(set(map(rounds.round_of, decision.moves))) for decision in decisions} == {1}
