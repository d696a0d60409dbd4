import pytest
from django.utils import timezone

from games.domain.refusals import IllegalMove, StalePrompt
from games.models import Entry, Notice
from games.services.playing import queues
from games.store import lookup
from tests.cast import move, play_on, seen_by, start_table


def turn_notices(user):
    return Notice.objects.filter(user=user, kind="your_turn").count()


def test_queued_suit_game_cards_are_played_in_order(wait, north, east):
    table = start_table("suit-game", north, east)
    queues.set_queue(table.id, north, ["PLAY k", "play 7"])
    for card in "56":
        wait(hours=2)
        move(table, east, f"play {card}")
    assert [entry.move for entry in Entry.objects.filter(by="queue").order_by("pk")] == ["play K", "play 7"]
    assert (seen_by(table, north).queue, turn_notices(north)) == ((), 2)


def test_an_automatic_move_waits_a_random_time_and_looks_like_any_other(wait, north, east):
    table = start_table("john-o-groats", north, east)
    queues.set_queue(table.id, east, ["roll"])
    delays = set()
    for _ in range(3):
        move(table, north)
        delays.add((lookup.table(table.id).all_seats[1].autoplay_at - timezone.now()).total_seconds())
        wait(seconds=59)
        assert seen_by(table, north).waiting_on == [1]
        wait(hours=2)
    assert len(delays) == 3
    assert {step.by for step in seen_by(table, north).history(after=1)} == {"player"}
    assert seen_by(table, east).history()[2].by == "queue"
    assert turn_notices(east) == 0
    assert {line.get("by") for line in seen_by(play_on(table), east).record()["log"]} == {"player", None}


def test_against_bots_alone_there_is_no_delay(wait, north):
    table = start_table("john-o-groats", north, "easy")
    queues.set_queue(table.id, north, ["roll"])
    wait(seconds=0)
    assert seen_by(table, north).step_count > 2


def test_clearing_the_queue_gives_the_turn_back(wait, north, east):
    table = start_table("john-o-groats", north, east)
    queues.set_queue(table.id, east, ["roll"])
    move(table, north)
    queues.set_queue(table.id, east, [])
    wait(hours=3)
    assert (seen_by(table, east).my_turn, turn_notices(east)) == (True, 1)


@pytest.mark.parametrize("moves", [["play 5", "play 5"], ["fly"], [""], ["play \0"]])
def test_what_is_not_on_offer_cannot_be_queued(north, east, moves):
    with pytest.raises(IllegalMove):
        queues.set_queue(start_table("suit-game", north, east).id, north, moves)


def test_a_queue_planned_on_an_old_board_is_refused(north, east):
    table = start_table("suit-game", north, east)
    prompt = seen_by(table, north).prompt
    move(table, north)
    with pytest.raises(StalePrompt):
        queues.set_queue(table.id, north, ["play 9"], prompt)


@pytest.fixture
def speakers(wait, north, east, south, west):
    table = start_table("four-kingdoms", north, east, south, west)
    dealer = seen_by(table, None).view.dealer
    return table, [table.all_seats[(dealer + step) % 4].user for step in (1, 2, 3, 4)]


def test_passes_can_be_queued_for_both_rounds_of_the_crowning_but_the_dealers_last(speakers):
    table, users = speakers
    move(table, users[0], "pass")
    assert [len(seen_by(table, user).queue_offers) for user in users] == [1, 2, 2, 1]


def test_a_queued_pass_that_a_crowning_overtakes_is_dropped_and_the_player_told(speakers):
    table, (first, second, _, dealer) = speakers
    queues.set_queue(table.id, second, ["pass"])
    move(table, first, next(c.move for c in seen_by(table, first).choices if c.move.startswith("crown")))
    move(table, dealer)
    move(table, first)
    assert (seen_by(table, second).dropped, turn_notices(second)) == (("Pass",), 1)
    assert Notice.objects.filter(user=second, kind="queue_dropped").exists()


def test_my_only_legal_move_is_played_only_if_i_ask(speakers, wait):
    table, _ = speakers

    def forced(table):
        return any(s.awaited and len(seen_by(table, s.user).choices) == 1 for s in table.all_seats)

    table = play_on(table, until=forced)
    seat = next(seat for seat in table.all_seats if seat.awaited)
    wait(hours=3)
    assert seen_by(table, seat.user).prompt == seat.prompt
    queues.set_play_only_move(table.id, seat.user, True)
    wait(hours=2)
    assert Entry.objects.get(prompt=seat.prompt).by == "queue"


def test_playing_my_only_move_never_rolls(wait, north, east):
    table = start_table("john-o-groats", north, east)
    queues.set_play_only_move(table.id, north, True)
    wait(hours=3)
    assert seen_by(table, north).my_turn
