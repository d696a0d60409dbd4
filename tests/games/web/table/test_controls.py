"""The controls of a long game: the queue, clocks, courtesies and the rematch."""

import html
import re
from datetime import timedelta

import pytest

from games.domain.clock import Clock
from games.models import Notice, Table
from games.services.playing import play, queues, vacations
from games.store import lookup
from tests.cast import move, seen_by, start_table

SCRIPT = {"HX-Request": "true"}


@pytest.fixture
def duel(wait, client, north, east):
    """North is logged in and has chosen a card. East has not."""
    client.force_login(north)
    return lambda **plan: move(start_table("suit-game", north, east, **plan), north, "play 2")


def page(client, table):
    return client.get(table.get_absolute_url()).text


def post(client, table, form, **fields):
    return client.post(f"/tables/{table.id}/{form}/", fields, follow=True).text


def test_a_queue_is_saved_up_to_its_first_gap_and_cleared(client, duel, north):
    table = duel()
    form = {"queued": ["play K", "play 5", "", "play 9"], "prompt": seen_by(table, north).prompt}
    assert "Queued:" in post(client, table, "queue", **form)
    assert seen_by(table, north).seat.queue == ["play K", "play 5"]
    assert "Queued:" not in post(client, table, "queue", clear="", **form)


def test_a_queued_move_is_marked_for_its_own_player_alone(client, duel, wait, north, east):
    table = duel()
    queues.set_queue(table.id, north, ["play K"])
    move(table, east)
    wait(hours=3)
    assert "played as you asked" in page(client, table)
    client.force_login(east)
    assert "played as you asked" not in page(client, table) + client.get(f"/tables/{table.id}/history/").text


def test_a_dropped_queue_is_named(client, duel):
    table = duel()
    table.seats.filter(number=0).update(dropped=["play K"])
    assert "it was dropped: Play the King." in page(client, table)


def test_keep_rolling_is_one_button(client, wait, north):
    client.force_login(north)
    table = start_table("john-o-groats", north, "easy")
    assert 'name="queued" value="roll">Keep rolling' in page(client, table)
    assert "only legal move" not in page(client, table)
    post(client, table, "queue", queued="roll", prompt=seen_by(table, north).prompt)
    assert seen_by(table, north).seat.queue == ["roll"]


def test_the_only_move_switch_goes_both_ways(client, duel):
    table = duel()
    assert 'aria-checked="true"' in post(client, table, "only-move", wanted="yes")
    assert 'aria-checked="false"' in post(client, table, "only-move", wanted="no")


def test_seats_show_deadlines_my_bank_and_vacations(client, duel, east):
    table = duel(clock=Clock(bank=86400, increment=3600, cap=2 * 86400))
    assert "until Tue 8 Jan, 09:00 UTC" in page(client, table)
    assert "1 day 1 hour in your bank" in page(client, table)
    assert "On vacation" not in page(client, table)
    vacations.set_vacation(east, 2)
    assert re.search(r"On vacation <time[^>]*>until Wed 9 Jan", page(client, table))


def test_a_double_click_gives_time_once_and_nudges_once(client, duel, east):
    table = duel()
    before = seen_by(table, east).deadline
    deadline = html.unescape(re.search(r'name="deadline" value="(.*?)"', page(client, table))[1])
    for kind in ("time", "time", "nudge", "nudge"):
        answer = post(client, table, "courtesy", seat=1, kind=kind, deadline=deadline)
    assert seen_by(table, east).deadline == before + timedelta(days=1)
    assert Notice.objects.filter(kind="poked").count() == 1
    assert "Nudged" in answer


def test_a_stand_in_is_offered_only_for_a_long_silent_seat(client, duel, wait, east):
    table = duel(clock=None)
    assert not re.search("Call a stand-in|Give more time", page(client, table))
    wait(days=27)
    wait(days=4)
    assert "Call a stand-in" in page(client, table)
    post(client, table, "courtesy", seat=1, kind="bot")
    assert seen_by(table, east).seat.stand_in


def test_bad_input_is_refused_in_words(client, duel, north):
    table = duel()
    version, prompt = seen_by(table, north).version, seen_by(table, north).prompt
    sent = [
        *(("courtesy", {"seat": seat, "kind": "nudge"}) for seat in ("", "\0", "0", "-1", "9" * 5000)),
        *(("courtesy", {"seat": 1, "kind": "time", "deadline": at}) for at in ("", "\0", "2030-01-01")),
        ("courtesy", {"seat": 1, "kind": "\0"}),
        *(("queue", {"queued": moves, "prompt": prompt}) for moves in ("\0", "play 2", ["play K"] * 2)),
        ("queue", {"queued": "play K", "prompt": "old"}),
    ]
    for form, fields in sent:
        assert 'id="refusal"' in client.post(f"/tables/{table.id}/{form}/", fields, headers=SCRIPT).text
    assert seen_by(table, north).version == version


def test_a_rematch_is_offered_seen_and_accepted(client, duel, east, stranger):
    table = duel(visibility="public")
    url = f"/tables/{table.id}/rematch/"
    assert client.post(url).status_code == 409
    play.resign(table.id, east)
    offered = client.post(url).url
    assert client.post(url).url == offered
    assert "Go to the rematch" in page(client, table)
    client.force_login(stranger)
    assert "rematch" not in page(client, table).lower()
    client.force_login(east)
    assert "A rematch is on offer" in page(client, table)
    assert client.post(url).url == offered
    new = lookup.table(lookup.table(table.id).rematch_id)
    assert (new.status, new.names) == (Table.Status.PLAYING, ["east", "north"])
