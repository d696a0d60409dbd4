"""Profiles, blocks, reports and the "Playing" settings."""

import pytest

from accounts.models import User
from games.models import Seat, Table
from games.models.reports import Report
from games.services.people import blocks
from games.services.playing import play
from games.store import lookup, profiles
from tests.cast import open_table, start_table
from tests.games.api.client import Api, problem

GAME = "john-o-groats"


def finished(loser, winner, **plan):
    return play.resign(start_table(GAME, loser, winner, **plan).id, loser)


def totals(user):
    return [(t.game.slug, t.played, t.won, t.shared, t.lost) for t in profiles.tallies(user)]


def lobby_ids(client, user):
    client.force_login(user)
    context = client.get("/lobby/").context
    return {row.table.id for row in [*context["to_join"], *context["to_watch"]]}


def bot_of(owner):
    return User.objects.create_user("engine", owner=owner)


def test_results_count_wins_ties_and_losses(north, east):
    finished(north, east)
    finished(east, north)
    finished(east, north)
    tied = start_table(GAME, north, east)
    Table.objects.filter(pk=tied.pk).update(status="finished", winners=[0, 1])
    start_table(GAME, north, east)
    assert totals(north) == [(GAME, 4, 2, 1, 1)]


def test_whoever_left_lost_even_if_their_side_won(client, north, east, south):
    table = play.resign(
        start_table("four-kingdoms", north, east, south, "easy", visibility="public").id, north
    )
    Table.objects.filter(pk=table.pk).update(status="finished", winners=[0, 2])
    assert totals(north) == [("four-kingdoms", 1, 0, 0, 1)]
    assert totals(south) == [("four-kingdoms", 1, 1, 0, 0)]
    assert '<span class="badge">Resigned' in client.get("/people/north/").text


def test_private_table_is_listed_only_for_those_who_sat_at_it(client, north, east, south, stranger):
    private, public = finished(north, east), finished(north, south, visibility="public")
    assert private.id not in client.get("/people/north/").text
    for viewer, sees in ((stranger, False), (south, False), (east, True), (north, True)):
        client.force_login(viewer)
        for text in (client.get("/people/north/").text, Api(viewer).get("people/north/").text):
            assert public.id in text
            assert (private.id in text) == sees
            assert ("east" in text) == sees
        assert (private.id in client.get("/people/north/report/", {"table": private.id}).text) == sees


def test_bot_account_is_marked_and_shows_its_owner(client, north):
    bot_of(north)
    assert 'Bot</span> run by <a href="/people/north/">' in client.get("/people/engine/").text
    assert Api(north).get("people/engine/").json()["owner"] == "north"


def test_profile_is_found_whatever_the_case_and_only_for_a_present_person(client, north, east):
    assert client.get("/people/ NORTH/").url == "/people/north/"
    User.objects.filter(pk=east.pk).update(is_active=False)
    assert {client.get(f"/people/{name}/").status_code for name in ("east", "nobody", "%00")} == {404}


def test_invite_link_leads_to_a_form_with_that_person_seated(client, north, east):
    client.force_login(north)
    assert 'href="/new/?with=east"' in client.get("/people/east/").text
    assert 'href="/new/suit-game/?with=east"' in client.get("/new/?with=east").text
    form = client.get("/new/suit-game/?with=east").context["form"]
    assert (form["players"].value(), [field.value() for field in form.seat_forms[1]]) == (
        2,
        ["friend", "east"],
    )


def test_block_hides_tables_both_ways_until_it_is_lifted(client, north, east, south):
    mine = open_table(GAME, north, None, visibility="public").id
    theirs = {
        open_table(GAME, east, None, visibility="public").id,
        open_table(GAME, bot_of(east), None, visibility="public").id,
        start_table(GAME, south, east, visibility="public").id,
    }
    client.force_login(north)
    for _ in range(2):
        assert "You have blocked east" in client.post("/people/east/block/", follow=True).text
    assert lobby_ids(client, east) == theirs
    assert "Blocked" not in client.get("/people/north/").text
    assert lobby_ids(client, north) == {mine}
    assert "Unblock east" in client.get("/accounts/settings/blocks/").text
    assert client.post("/people/east/unblock/", {"from_list": ""}).url == "/accounts/settings/blocks/"
    assert lobby_ids(client, north) == {mine, *theirs}


def test_block_declines_their_invitations_and_ends_no_game(north, east):
    invitation, running = open_table(GAME, east, north), start_table(GAME, east, north)
    blocks.block(north, east)
    assert lookup.table(invitation.id).names == ["east", "Open seat"]
    assert lookup.table(running.id).status == "playing"


def test_block_needs_a_post_a_login_and_somebody_else(client, north, east):
    assert client.post("/people/east/block/").url == "/accounts/login/?next=/people/east/"
    client.force_login(north)
    assert client.get("/people/east/block/").status_code == 405
    assert "cannot block yourself" in client.post("/people/north/block/", follow=True).text
    assert not north.blocks.exists()


def test_api_blocks_lists_and_unblocks(north, east, south):
    api = Api(north)
    for name in ("EAST", "south", "east"):
        assert api.put(f"me/blocks/{name}/").status_code == 200
    assert api.everything("me/blocks/?limit=1") == [{"username": "east"}, {"username": "south"}]
    assert api.send("DELETE", "me/blocks/east/").status_code == 204
    assert [api.get(f"people/{name}/").json()["blocked"] for name in ("east", "south")] == [False, True]


def test_report_sent_twice_is_stored_once(client, north, east):
    table = start_table(GAME, north, east)
    client.force_login(north)
    for _ in range(2):
        client.post("/people/east/report/", {"table": table.id, "reason": "Rude\r\nin chat"})
    report = Report.objects.get()
    assert (report.by, report.about, report.table, report.handled) == (north, east, table, False)
    assert report.reason == "Rude\nin chat"


def test_bad_report_is_refused_with_its_cause(client, north, east, south):
    client.force_login(north)
    for sent, words in (
        ({"table": start_table(GAME, east, south).id}, "no such table"),
        ({"table": start_table(GAME, north, south).id}, "east has no seat"),
        ({"table": "\0"}, "no such table"),
        ({"reason": "\0"}, "not text"),
        ({"reason": "x" * 1001}, "at most 1000"),
    ):
        response = client.post("/people/east/report/?table=%00", sent)
        assert (response.status_code, words in response.text) == (400, True)
    assert not Report.objects.exists()


def test_reports_are_limited_each_day(wait, north, east):
    api = Api(north)
    answers = [api.post("reports/", {"username": "east", "reason": str(n)}) for n in range(11)]
    assert problem(answers[-1]) == (429, "throttled")
    assert Report.objects.count() == 10
    wait(seconds=int(answers[-1]["Retry-After"]))
    assert api.post("reports/", {"username": "east"}).status_code == 201


def test_playing_settings_are_saved(client, north):
    client.force_login(north)
    client.post("/accounts/settings/playing/", {"moves": "", "play_only_move": "on"})
    north.refresh_from_db()
    assert (north.confirm_moves, north.play_only_move) == (False, True)


def test_vacation_moves_my_deadline_and_home_reminds_me_until_i_am_back(wait, client, north, east):
    deadline = start_table(GAME, north, east).seat_of(north.pk).deadline
    client.force_login(north)
    client.post("/accounts/settings/playing/", {"days": 5})
    assert (Seat.objects.get(user=north).deadline - deadline).days == 5
    assert "on vacation until Sat 12 Jan" in client.get("/").text
    assert client.post("/accounts/settings/playing/", {"days": 0, "from_home": ""}).url == "/"
    assert "on vacation" not in client.get("/").text
    assert User.objects.get(pk=north.pk).confirm_moves


@pytest.mark.parametrize(
    ("days", "words"), [("31", "30 days"), ("9" * 30, "30 days"), ("-1", "whole"), ("\0", "whole")]
)
def test_impossible_vacation_is_refused(client, north, days, words):
    client.force_login(north)
    assert (
        words
        in client.post("/accounts/settings/playing/", {"days": days}).context["vacation"].errors["days"][0]
    )
    assert User.objects.get().away_until is None
