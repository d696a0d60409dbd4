"""A tournament runs to its end by itself, and makes and counts each fixture once."""

from collections import Counter
from unittest import mock

import pytest
from django.core import mail

from games.domain.refusals import Forbidden, WrongStatus
from games.models import Notice, Seat, Table
from games.models.tournaments import Fixture, Tournament
from games.services.competitions import seating
from games.services.competitions.tournaments import advancing, entries, rounds, starting, tables
from games.services.people import blocks, deletion, suspensions
from games.services.playing import calling_off, play, vacations
from games.store import tournaments
from tests.cast import move, play_on, seen_by, work
from tests.games.services.tournaments.season import (
    MATCH,
    later_name_resigns,
    made,
    now,
    people,
    play_out,
    points,
    running,
    started,
)


@pytest.fixture
def four(wait, north, east, south, west):
    return [east, north, south, west]


def test_a_round_robin_runs_to_its_end_within_its_limit(four, stranger):
    season = started(stranger, four, at_once=2)
    assert Counter(seat.user for table in running(season) for seat in table.all_seats) == dict.fromkeys(
        four, 2
    )
    assert play_out(season, work=work).tournament.status == "finished"
    assert list(points(season).items()) == [("east", 6), ("north", 4), ("south", 2), ("west", 0)]
    assert Table.objects.count() == 6
    assert [list(tournaments.won_by(user)) for user in four] == [[season], [], [], []]
    assert "Spring is over, and you won it." in "".join(
        m.body for m in mail.outbox if m.to == [four[0].email]
    )


def test_a_batch_of_tables_is_one_notice_and_one_mail(four, stranger, wait, monkeypatch):
    monkeypatch.setattr(tables, "BATCH", 1)
    season = started(stranger, four)
    wait(seconds=20)
    wait(minutes=30)
    assert len(running(season)) == 6
    assert Notice.objects.filter(kind="new_tables").count() == 4
    assert sorted(letter.to[0] for letter in mail.outbox) == [user.email for user in four]
    assert all(season.url in letter.body for letter in mail.outbox)


def test_starting_and_advancing_twice_make_nothing_twice(four, stranger):
    season = started(stranger, four, format="swiss")
    starting.start(season.pk, stranger)
    for table in running(season):
        play.resign(table.pk, table.all_seats[0].user)
    following = rounds.following

    def overtaken(field):
        with mock.patch.object(rounds, "following", following):
            advancing.advance(season.pk)
        return following(field)

    with mock.patch.object(rounds, "following", overtaken):
        advancing.advance(season.pk)
    assert (Fixture.objects.count(), Table.objects.count(), sum(points(season).values())) == (4, 4, 4)


def test_a_crash_among_the_tables_is_made_good(four, stranger, wait):
    season, real, calls = made(stranger, four), seating.open_seated, iter(range(99))
    with mock.patch.object(seating, "open_seated", lambda *args: 1 / (next(calls) - 3) and real(*args)):
        starting.start(season.pk, stranger)
    assert (Table.objects.count(), now(season).tournament.fault) == (0, "ZeroDivisionError")
    wait(minutes=6)
    assert (Table.objects.count(), now(season).tournament.fault) == (6, "")


def test_only_an_organiser_starts_it_and_only_with_enough_people(north, stranger):
    season = made(stranger, [north])
    with pytest.raises(Forbidden):
        starting.start(season.pk, north)
    with pytest.raises(WrongStatus, match="once 2 people have entered"):
        starting.start(season.pk, stranger)


def test_a_swiss_with_an_odd_field(wait, stranger):
    field = play_out(started(stranger, people(7), format="swiss"))
    assert (field.tournament.status, field.tournament.rounds) == ("finished", 3)
    assert len({frozenset(fixture.entrants) for fixture in field.fixtures}) == 12
    assert Table.objects.count() == 9


def test_a_cup_starts_when_full_and_opens_again(four, stranger):
    cup = made(stranger, four, format="cup", size=4)
    again = Tournament.objects.get(status="open")
    assert (str(again), again.size, len(running(cup))) == ("Spring 2", 4, 2)
    assert sorted(player.place for player in play_out(cup).players) == [1, 2, 3, 3]
    assert list(tournaments.won_by(four[0])) == [cup]


def test_when_nobody_turns_up_it_ends_with_no_winner(four, stranger, wait):
    season = started(stranger, four, game="suit-game", at_once=1)
    for _ in range(8):
        wait(hours=12)
    assert now(season).tournament.status == "finished"
    assert set(points(season).values()) == {0}
    assert Table.objects.count() == 2
    assert not any(tournaments.won_by(user) for user in four)


def test_a_timeout_loses_one_game_for_someone_who_has_played(wait, north, east, south, stranger):
    season = started(stranger, [north, east, south], at_once=1)
    (table,) = running(season)
    late, other = (seat.user for seat in table.all_seats)
    play_on(table, until=lambda table: table.all_seats[1].last_move_step and table.all_seats[0].awaited)
    for _ in range(7):
        wait(hours=12)
    assert (points(season)[other.username], now(season).withdrawn) == (2, set())
    assert now(season).player_of(late.pk).status == "in"


def test_a_game_cannot_be_called_off_to_protect_a_place(wait, north, east, stranger):
    with pytest.raises((Forbidden, WrongStatus)):
        calling_off.call_off(running(started(stranger, [north, east]))[0].pk, north)


def suspend(user):
    type(user).objects.filter(pk=user.pk).update(is_active=False)
    suspensions.clear_tables(user)


@pytest.mark.parametrize("form", ["round-robin", "swiss", "cup"])
@pytest.mark.parametrize("going", ["deleted", "suspended", "withdrawn"])
def test_nobodys_going_stalls_it(four, stranger, form, going):
    season = started(stranger, four, format=form, at_once=1)
    ways = {"deleted": deletion.delete_account, "suspended": suspend}
    ways.get(going, lambda user: entries.leave(season.pk, user))(four[0])
    deletion.delete_account(stranger)
    play_out(season, lambda table: play_on(table) if table.seat_of(four[0].pk) else later_name_resigns(table))
    assert now(season).tournament.status == "finished"
    assert points(season)["Former player" if going == "deleted" else "east"] == 0


def test_a_block_costs_the_blocker_that_game_and_seats_nobody_together(four, stranger):
    east, *_, west = four
    blocks.block(east, west)
    season = started(stranger, four)
    assert running(season, east, west) == []
    play_out(season)
    assert points(season) == {"east": 4, "north": 4, "south": 2, "west": 2}


def test_a_vacation_puts_off_only_that_persons_games(four, stranger, wait):
    vacations.set_vacation(four[0], 5)
    season = started(stranger, four)
    assert play_out(season).tournament.status == "playing"
    assert Table.objects.count() == 3
    wait(days=5, hours=1)
    assert len(running(season, four[0])) == 3


def test_an_old_entry_lapses_after_a_reminder_and_a_closed_one_at_once(four, stranger, wait):
    _, north, _, west = four
    season = made(stranger, four)
    suspend(west)
    assert len(points(season)) == 3
    wait(days=21)
    assert sum("has yet to start" in letter.body for letter in mail.outbox) == 3
    entries.enter(season.pk, north)
    wait(days=7)
    assert [player.user for player in now(season).players] == [north]


def test_partners_sit_together_only_if_both_have_entered(four, stranger):
    east, north, south, west = four
    (hopeful, silent, odd), season = people(3), made(stranger, **MATCH)
    for user, partner in [(north, "south"), (south, " @NORTH "), (east, "west"), (west, ""), (odd, "")]:
        entries.enter(season.pk, user, partner)
    entries.enter(season.pk, hopeful, silent.username)
    starting.start(season.pk, stranger)
    assert set(points(season)) == {"north south", "east west", f"Easy bot {odd.username}"}
    assert all(
        abs(t.seat_of(north.pk).number - t.seat_of(south.pk).number) == 2 for t in running(season, north)
    )
    assert not Seat.objects.filter(user__in=[hopeful, silent]).exists()
    assert list(hopeful.notices.values_list("kind", flat=True)) == ["entry_ended"]


def test_with_changing_partners_a_leaver_costs_their_partner_nothing(four, stranger):
    season = started(stranger, four, at_once=1, **MATCH)
    entries.leave(season.pk, four[0])
    field = play_out(season, play_on)
    assert (field.tournament.partners, field.tournament.status) == ("changing", "finished")
    assert [fixture.how for fixture in field.fixtures] == ["played"] * 3
    assert points(season)["east"] == 0
    assert sum(points(season).values()) >= 6


def test_duplicate_tables_share_deals_that_open_when_the_last_ends(wait, stranger):
    season = started(stranger, people(8), format="swiss", rounds=1, duplicate=True, **MATCH)
    first, second = running(season)
    views = [seen_by(table, table.all_seats[0].user) for table in (first, second)]
    assert views[0].view == views[1].view
    move(first, first.all_seats[1].user)
    play_on(first)
    wait(seconds=5)
    assert (seen_by(first, first.all_seats[0].user).seed, set(points(season).values())) == (None, {0})
    with pytest.raises(Forbidden):
        seen_by(first, stranger).view  # noqa: B018
    play_on(second, seed=2)
    wait(seconds=5)
    one, other = now(season).fixtures
    assert seen_by(first, stranger).seed == first.seed
    beaten = sum((a > b) + (a == b) / 2 for a, b in zip(one.leads, other.leads, strict=True))
    assert (one.share, other.share) == (25 * beaten, 100 - 25 * beaten)
    assert one.result == ("home" if beaten > 2 else "away" if beaten < 2 else "shared")
