import json

import pytest
from django.core import mail

from games.domain.clock import Clock
from games.domain.refusals import Forbidden, WrongStatus
from games.models.ratings import Rating
from games.operations import audits
from games.services.playing.calling_off import call_off, may_call_off
from games.store import lookup, profiles
from rules_engine import records
from tests.cast import move, seen_by, start_table, work
from tests.games.api.client import Api


def test_a_game_that_is_called_off_has_no_winner_and_counts_for_nothing(north, east):
    table = move(start_table("john-o-groats", north, east), north)
    rated = start_table("jocasta", north, east, rated=True)
    assert [call_off(one.id, east).winners for one in (table, rated)] == [[], []]
    work()
    assert not Rating.objects.exists()
    assert profiles.tallies(east) == []
    assert "east called it off before their first move" in next(
        letter.body for letter in mail.outbox if letter.to == [north.email]
    )


@pytest.mark.parametrize("game", ["four-kingdoms", "kingdom-battle", "suit-game"])
def test_its_rows_verify_and_its_record_replays_to_no_winner(game, north, east):
    table = call_off(start_table(game, north, east, "easy", "easy").id, east)
    assert audits.audit(table.id).faults == ()
    *_, last = records.transitions(records.read(json.dumps(seen_by(table, north).record()).encode()))
    assert (last.position.over, last.position.winners) == (True, ())


def test_it_is_too_late_after_my_first_move(north, east):
    table = move(start_table("john-o-groats", north, east), north)
    with pytest.raises(WrongStatus, match="too late"):
        call_off(table.id, north)


def test_it_is_too_late_once_a_stand_in_has_moved_for_me(wait, north, east):
    table = start_table("john-o-groats", north, east, clock=Clock(100 * 3600))
    for hours in (75, 15, 10):
        wait(hours=hours)
    assert [may_call_off(seat) for seat in lookup.table(table.id).all_seats] == [False, True]


def test_three_in_a_week_are_free_and_a_fourth_is_neither_offered_nor_allowed(wait, north, east, client):
    first, second, third, fourth = (start_table("jocasta", north, east, clock=None) for _ in range(4))
    for table in (first, first, second, third):
        call_off(table.id, north)
    with pytest.raises(Forbidden, match="3 games in the last seven days"):
        call_off(fourth.id, north)
    client.force_login(north)
    page = client.get(f"/tables/{fourth.id}/resign/").text
    assert "call-off/" not in page
    assert "You cannot call it off instead" in page
    assert may_call_off(seen_by(fourth, east).seat)
    wait(days=7)
    assert call_off(fourth.id, north).status == "finished"


def test_games_against_bots_count_only_if_they_are_rated(north):
    for rated in (False, False, False, True, True, True, False):
        call_off(start_table("jocasta", north, "easy", rated=rated).id, north)
    with pytest.raises(Forbidden):
        call_off(start_table("jocasta", north, "easy", rated=True).id, north)


def test_the_page_offers_it_and_says_what_happened(north, east, client):
    table = start_table("jocasta", north, east)
    client.force_login(north)
    assert "Call off or resign" in client.get(table.get_absolute_url()).text
    assert "have 3 left" in client.get(f"/tables/{table.id}/resign/").text
    assert "You called it off" in client.post(f"/tables/{table.id}/call-off/", follow=True).text
    assert "Called off" in client.get("/").text


def test_the_api_calls_a_game_off_once(north, east):
    table = start_table("jocasta", north, east)
    first, again = (Api(north).post(f"tables/{table.id}/call-off/").json() for _ in range(2))
    assert first == again
    assert (first["status"], first["ending"], first["winners"]) == ("finished", "called_off", [])
    assert Api(east).post(f"tables/{table.id}/call-off/").status_code == 409
