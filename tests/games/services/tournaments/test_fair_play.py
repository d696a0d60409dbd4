"""What an organiser, an entrant or a stranger could gain where tournaments meet the site's other features."""

import pytest

from accounts import bots
from games.domain.refusals import Forbidden, Invalid, Throttled
from games.domain.tournaments import partners
from games.models.clubs import Club
from games.models.tournaments import Fixture, Player
from games.services.competitions import clubs, disputes, members
from games.services.competitions.tournaments import advancing, change, counting, entries, rulings, substitutes
from games.services.people import blocks
from games.services.playing import play
from games.store import lookup, tournament_csv
from tests.games.api.client import Api
from tests.games.services.tournaments.season import MATCH, made, now, people, play_out, running, started

DUPLICATE = {"duplicate": True, "partners": "fixed", **MATCH}


def club_of(organiser, users, **settings):
    club = clubs.create(organiser, "Tuesday Club", **settings)
    for user in users:
        members.join(club.id, user, club.invite)
    return club


def test_a_ruling_at_a_duplicate_table_is_answered_without_its_play(client, stranger):
    season = started(stranger, people(4), **DUPLICATE)
    (table,) = running(season)
    answer = Api(stranger).post(f"tables/{table.id}/rulings/pause/", {"reason": "Flu", "days": 2}).json()
    assert answer["paused_until"] and (answer["view"], answer["scores"], answer["seed"]) == (None, [], None)
    link = f'href="/tables/{table.id}/"'
    for user, is_offered in ((table.all_seats[0].user, True), (stranger, False)):
        client.force_login(user)
        assert (link in client.get(f"/tournaments/{season.pk}/games/").text) == is_offered
    refused = client.get(f"/tables/{table.id}/")
    assert refused.status_code == 403 and link not in refused.text


def test_nobody_sees_duplicate_deals_through_a_bot_account(north, stranger):
    engine = bots.create(north, "engine")
    season = made(stranger, [north, *people(3)], **DUPLICATE)
    with pytest.raises(Forbidden, match="only one place"):
        entries.enter(season.pk, engine)
    Api(stranger).post(f"tournaments/{season.pk}/start/")
    with pytest.raises(Invalid, match="only one place"):
        substitutes.ask(season.pk, stranger, "playeraa", "engine", "Flu")


def test_an_entrant_is_not_made_a_substitute_at_deals_that_they_have_yet_to_play(stranger):
    users = people(8)
    club = club_of(stranger, users)
    Api(users[0]).put("me/vacation/", {"days": 3})
    season = started(stranger, users, club=club.id, at_once=1, **DUPLICATE)
    (table,) = running(season)
    with pytest.raises(Invalid, match="yet to play these deals"):
        disputes.substitute(table.pk, stranger, "Flu", 0, users[0])


def test_a_public_clubs_duplicate_tables_can_be_watched_once_the_round_is_over(stranger):
    users = people(4)
    season = started(stranger, users, club=club_of(stranger, users, public=True).id, **DUPLICATE)
    (table,) = running(season)
    rulings.decide(season.pk, stranger, 1, "home", "Conceded")
    advancing.advance(season.pk)
    assert lookup.visible_table(table.pk, None).pk == table.pk


def test_a_table_that_is_voided_while_its_round_is_scored_stops_counting(stranger):
    season = started(stranger, people(4), **DUPLICATE)
    (table,) = running(season)
    season.fixtures.update(status=Fixture.Status.SCORING, watched=False, leads=[1])
    with change.changing(season.pk) as worker:
        disputes.void(table.pk, stranger, "Cards were shown")
        counting.score_deals(worker)
    advancing.advance(season.pk)
    assert season.fixtures.get().result == "void"


def test_two_with_a_block_between_them_are_never_drawn_as_partners(stranger):
    one, other, *rest = people(4)
    blocks.block(one, other)
    season = made(stranger, [one, other, *rest], partners="fixed", **MATCH)
    assert [player.user for player in now(season).line_up()[0]] == [one, other]
    Api(stranger).post(f"tournaments/{season.pk}/start/")
    assert {frozenset(p.user for p in pair) for pair in now(season).entrants} == {
        frozenset((one, rest[0])),
        frozenset((other, rest[1])),
    }
    # 1 named 2, who would play with anyone else. 3 is kept from both who are left.
    apart = {frozenset(two) for two in [(1, 2), (2, 3), (3, 4)]}
    assert partners.pairs({1: 2, 2: None, 3: None, 4: None}, apart) == [(2, 4), (3,)]


def test_someone_whom_the_organiser_has_blocked_cannot_enter(north, stranger):
    blocks.block(north, stranger)
    with pytest.raises(Forbidden, match="You cannot enter"):
        made(north, [stranger])


def test_one_person_cannot_mail_the_whole_site_as_a_partner(north, east, south, stranger, monkeypatch):
    monkeypatch.setattr(change, "REQUESTS_A_DAY", 1)
    season = made(stranger, **MATCH)
    for _ in range(2):
        entries.enter(season.pk, north, "east")
    with pytest.raises(Throttled, match="people a day"):
        entries.enter(season.pk, north, "south")
    assert not south.notices.exists()


def test_an_organiser_cannot_put_off_their_own_game_for_ever(north, east, wait):
    (table,) = running(started(north, [north, east]))
    disputes.pause(table.pk, north, "Busy", 29)
    seat = next(seat.number for seat in table.all_seats if seat.awaited)
    disputes.give_time(table.pk, north, "Busy", seat, 24)
    with pytest.raises(Forbidden, match="30 days at most"):
        disputes.pause(table.pk, north, "Still busy", 1)
    with pytest.raises(Forbidden, match="30 days at most"):
        disputes.give_time(table.pk, north, "Still busy", seat, 1)


def test_rulings_cannot_flood_a_tables_players(north, east, stranger):
    (table,) = running(started(stranger, [north, east]))
    for number in range(disputes.MOST_A_DAY):
        disputes.pause(table.pk, stranger, f"Hello {number}", 30)
    with pytest.raises(Throttled, match="rulings a day"):
        disputes.pause(table.pk, stranger, "Hello again", 30)
    assert disputes.void(table.pk, stranger, "Enough").voided_at


def test_a_substitute_is_seated_although_whoever_asked_has_stepped_down(north, east, south, west):
    club = club_of(west, [north, east, south])
    season = started(west, [north, east], club=club.id)
    substitutes.ask(season.pk, west, "north", "south", "Flu")
    asked = [Api(user).get(f"tournaments/{season.pk}/").json()["substitutes_asked"] for user in (west, east)]
    assert asked == [[{"substitute": "south", "replaces": "north"}], []]
    members.leave(club.id, west)
    substitutes.accept(season.pk, south)
    assert running(season, south, east)


def test_missing_a_game_that_one_never_agreed_to_withdraws_nobody(north, east, south, west, wait):
    club = club_of(west, [north, east, south])
    season = started(west, [north, east, south], club=club.id, format="swiss", rounds=2)
    (table,) = running(season)
    (resting,) = {north, east, south} - {seat.user for seat in table.all_seats}
    awaited = next(seat.number for seat in table.all_seats if seat.awaited)
    disputes.substitute(table.pk, west, "Flu", awaited, resting)
    for hours in (71, 24):
        wait(hours=hours)
    assert lookup.table(table.pk).all_seats[awaited].left == "forfeited"
    assert now(season).player_of(resting.pk).status == Player.Status.IN


def test_an_old_key_does_not_bring_an_old_table_under_a_clubs_organisers(north, east, west):
    club, key = club_of(west, [north]), {"Idempotency-Key": "one"}
    body = {"game": "jocasta", "seats": [{"user": "north"}, {"user": "east"}], "rated": True}
    table = Api(north).post("tables/", body, **key).json()
    assert Api(north).post(f"clubs/{club.id}/tables/", body, **key).json()["id"] == table["id"]
    assert Api(west).post(f"tables/{table['id']}/rulings/void/", {"reason": "A favour"}).status_code == 404


def test_a_club_that_everyone_left_goes_when_its_tournament_ends(north, east):
    club = club_of(north, [east])
    season = started(north, [north, east], club=club.id)
    for user in (north, east):
        members.leave(club.id, user)
    advancing.advance(season.pk)
    (table,) = running(season)
    play.resign(table.pk, east)
    advancing.advance(season.pk)
    assert not Club.objects.exists() and lookup.table(table.pk).winners


def test_a_clock_that_says_nothing_of_vacations_gets_the_formats_rule(north):
    def allows_vacations(form, **clock):
        body = {"name": "Spring", "game": "jocasta", "format": form, "clock": {"per_move": 3600} | clock}
        return Api(north).post("tournaments/", body).json()["clock"].get("vacation", True)

    assert allows_vacations("round-robin") and allows_vacations("swiss", vacation=True)
    assert not allows_vacations("swiss")


def test_a_profile_names_a_private_clubs_tournament_only_to_its_members(north, east, stranger):
    season = started(north, [north, east], club=club_of(north, [east]).id)
    play_out(season, lambda table: play.resign(table.pk, east))
    wins = [Api(user).get("people/north/").json()["tournaments_won"] for user in (east, stranger)]
    assert wins == [
        [{"id": season.pk, "name": "Spring", "game": "jocasta"}],
        [{"id": None, "name": None, "game": "jocasta"}],
    ]


def test_a_name_with_an_accent_is_exported_as_it_is():
    assert [tournament_csv.as_text(name) for name in ("Émile", "-a1", "_a")] == ["Émile", "'-a1", "'_a"]
