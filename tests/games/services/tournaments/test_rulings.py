"""Terms, limits and an organiser's acts."""

import pytest

from games.domain.refusals import Forbidden, Invalid, WrongStatus
from games.models import Table
from games.models.tournaments import Tournament
from games.services.competitions import disputes
from games.services.competitions.tournaments import creating, entries, rulings, substitutes
from games.services.competitions.tournaments.creating import TournamentLimit
from games.services.people import deletion
from games.store import tournaments
from tests.cast import make_user, seen_by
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


@pytest.mark.parametrize(
    ("field", "terms"),
    [
        ("name", {"name": " \n"}),
        ("name", {"name": "x" * 61}),
        ("game", {"game": "john-o-groats"}),
        ("format", {"format": "ladder"}),
        ("club", {"club": "no\0such"}),
        ("options", {"options": {"laps": "1"}}),
        ("duplicate", {"duplicate": True}),
        ("partners", {"partners": "fixed"}),
        ("partners", {"format": "swiss", "partners": "changing", **MATCH}),
        ("at_once", {"at_once": 0}),
        ("rounds", {"format": "swiss", "rounds": 13}),
        ("size", {"format": "cup", "size": 6}),
        ("size", {"size": 41}),
    ],
)
def test_bad_terms_are_refused_by_name(north, field, terms):
    with pytest.raises(Invalid) as refusal:
        made(north, **terms)
    assert (refusal.value.field, Tournament.objects.count()) == (field, 0)


def test_limits_are_refused_in_words(north, monkeypatch):
    season = made(north, people(4), size=4)
    with pytest.raises(TournamentLimit, match="full: it takes 4 people"):
        entries.enter(season.pk, north)
    monkeypatch.setattr(creating, "MOST_MADE", 1)
    with pytest.raises(TournamentLimit, match="Finish or cancel one"):
        made(north)


def history(table, user):
    return " ".join(step.text for step in seen_by(table, user).latest(20))


def test_a_withdrawn_entrant_keeps_results_and_loses_the_rest(wait, north, east, south, west, stranger):
    season = started(stranger, [north, east, south, west], at_once=2)
    won, unfinished = running(season, east)
    later_name_resigns(won)
    for _ in range(2):
        rulings.withdraw(season.pk, stranger, "EAST", "Moved abroad")
    assert "Moved abroad" in history(unfinished, east)
    play_out(season)
    assert (points(season)["east"], sum(points(season).values())) == (2, 12)
    assert [line.reason for line in season.log.filter(kind="withdrawn")] == ["Moved abroad"]


def test_an_award_ends_the_table_and_a_later_one_moves_the_winners_mark(wait, north, east, stranger):
    season = started(stranger, [north, east])
    (table,) = running(season)
    home, away = (seat.user for seat in table.all_seats)
    with pytest.raises(Forbidden):
        rulings.decide(season.pk, north, 1, "home", "Mine")
    with pytest.raises(Invalid, match="Give a reason"):
        rulings.decide(season.pk, stranger, 1, "home", " ")
    rulings.decide(season.pk, stranger, 1, "home", "Agreed by both")
    play_out(season)
    assert "Agreed by both" in history(table, north)
    assert list(tournaments.won_by(home)) == [season]
    rulings.decide(season.pk, stranger, 1, "away", "I misread it")
    assert (list(tournaments.won_by(home)), list(tournaments.won_by(away))) == ([], [season])


def test_a_table_that_the_operator_voids_stops_counting(wait, north, east, stranger):
    season = started(stranger, [north, east])
    play_out(season)
    disputes.void(Table.objects.get().pk, None, "One person played both seats")
    wait(seconds=5)
    assert (set(points(season).values()), list(tournaments.won_by(east))) == ({0}, [])


def test_a_cup_replays_a_void_and_keeps_what_it_has_built_on(wait, stranger):
    cup = made(stranger, people(4), format="cup", size=4)
    rulings.decide(cup.pk, stranger, 1, "void", "Wrong terms")
    first, _, replay, _ = play_out(cup).fixtures
    assert (replay.home, replay.away, replay.round) == (first.away, first.home, 1)
    with pytest.raises(WrongStatus, match="gone on"):
        rulings.decide(cup.pk, stranger, 2, "away", "Too late")


def test_a_substitute_is_seated_only_once_they_agree(wait, north, east, south, stranger):
    season, spare = started(stranger, [north, east, south]), make_user("aaron")
    with pytest.raises(Invalid, match="already has a part"):
        substitutes.ask(season.pk, stranger, "north", "east", "Ill")
    substitutes.ask(season.pk, stranger, "north", "aaron", "Ill")
    assert running(season, spare) == []
    for _ in range(2):
        substitutes.accept(season.pk, spare)
    assert (len(running(season, spare)), running(season, north)) == (2, [])
    play_out(season)
    assert points(season) == {"aaron": 4, "east": 2, "south": 0}


def test_a_substitute_for_a_deleted_account_plays_its_unplayed_games(
    wait, north, east, south, west, stranger
):
    season, spare = started(stranger, [north, east, south, west], at_once=1), make_user("aaron")
    gone = now(season).player_of(north.pk)
    deletion.delete_account(north)
    wait(seconds=5)
    substitutes.ask(season.pk, stranger, f"#{gone.pk}", "aaron", "North has gone")
    substitutes.accept(season.pk, spare)
    play_out(season)
    assert (points(season)["aaron"], sum(points(season).values())) == (4, 12)


def test_cancelling_starts_nothing_more(wait, north, east, south, stranger):
    season = started(stranger, [north, east, south], at_once=1)
    rulings.cancel(season.pk, stranger, "Too few")
    assert play_out(season).tournament.status == "cancelled"
    assert (Table.objects.count(), now(season).tournament.due_at, list(tournaments.won_by(east))) == (
        1,
        None,
        [],
    )
