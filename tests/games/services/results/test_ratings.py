from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.skill import Skill, after_game, earned
from games.models.ratings import Rating, RatingChange
from games.services.playing import play
from games.services.results import ratings
from games.store import leaderboards
from tests.cast import make_user, play_on, seen_by, start_table, work
from tests.games.api.client import Api

TEAMS, ALONE = [(0, 2), (1, 3)], [(0,), (1,), (2,)]


def resigned_in_play(loser, *others, game="kingdom-battle"):
    """A rated game that the first seat resigns once everyone has moved."""
    table = start_table(game, loser, *others, rated=True)
    play_on(table, until=lambda table: all(seat.turn > 1 for seat in table.all_seats))
    return play.resign(table.id, loser)


def moves_of(sides, winners, scores, gone=()):
    """For each seat, 1 if its skill rose, -1 if it fell and 0 if it stayed."""
    skills = after_game([Skill()] * len(scores), sides, winners, scores, gone)
    return [(new.mu > Skill().mu + 1e-9) - (new.mu < Skill().mu - 1e-9) for new in skills]


def test_partners_rise_and_fall_together():
    assert moves_of(TEAMS, [0, 2], [10, 4, 10, 4]) == [1, -1, 1, -1]


def test_a_shared_win_between_equals_moves_neither():
    assert moves_of(ALONE[:2], [0, 1], [13, 13]) == [0, 0]


def test_three_seats_are_placed_by_their_scores():
    first, third, second = after_game([Skill()] * 3, ALONE, [0], [10, 2, 8], ())
    assert first.mu > second.mu > third.mu


@pytest.mark.parametrize(
    ("winners", "scores", "expected"),
    [([1, 3], [4, 10, 4, 10], [-1, 1, 0, 1]), ([2], [10, 4, 10, 4], [-1, -1, 1, -1])],
)
def test_someone_who_left_loses_and_their_partner_loses_nothing(winners, scores, expected):
    assert moves_of(TEAMS, winners, scores, gone=[0]) == expected


def test_a_table_is_rated_once_however_often_its_task_runs(north, east):
    table = resigned_in_play(north, east)
    work()
    ratings.rate(table.id)
    assert [(rating.name, rating.games) for rating in Rating.objects.order_by("-points")] == [
        ("east", 1),
        ("north", 1),
    ]
    assert RatingChange.objects.count() == 2


def test_an_unrated_table_changes_no_rating(north, east):
    play.resign(start_table("jocasta", north, east).id, north)
    work()
    assert not Rating.objects.exists()


def test_a_bot_in_several_seats_has_one_rating(north):
    resigned_in_play(north, "easy", "easy", "easy", game="four-kingdoms")
    work()
    assert sorted((rating.name, rating.games) for rating in Rating.objects.all()) == [
        ("Easy bot", 1),
        ("north", 1),
    ]


def test_ratings_show_on_the_profile_the_leaderboard_and_the_api(north, east, client):
    for _ in range(leaderboards.SETTLED_AFTER):
        resigned_in_play(north, east)
    work()
    points = east.ratings.get().points
    [rating] = Api(north).everything("people/east/ratings/")
    assert (rating["points"], sum(change["gained"] for change in rating["changes"])) == (
        points,
        points - 1000,
    )
    assert f"From 1000 to {points}" in client.get("/people/east/").text
    assert f">{points}<" in client.get("/leaderboards/kingdom-battle/").text
    assert client.get("/leaderboards/john-o-groats/").status_code == 404


def test_twenty_games_resigned_before_any_move_give_the_winner_nothing(north, east):
    for _ in range(20):
        table = play.resign(start_table("jocasta", north, east, rated=True).id, north)
    work()
    winner = east.ratings.get()
    assert (winner.points, winner.games) == (1000, 0)
    assert north.ratings.get().points < 1000
    assert seen_by(table, east).ending.rating == "Your rating is unchanged, because an opponent never moved."


def test_moves_that_a_stand_in_made_earn_the_winner_nothing(wait, north, east):
    table = start_table("kingdom-battle", north, east, rated=True, clock=Clock(100 * 3600))
    for hours in (75, 15, 10):
        wait(hours=hours)
    assert table.entries.filter(by="stand_in").exists()
    play.resign(table.id, north)
    work()
    assert east.ratings.get().games == 0


def test_a_third_player_who_never_moved_adds_nothing_to_the_result_of_the_other_two():
    first, second, absent = earned([Skill()] * 3, ALONE, [0], [9, 5, 0], gone=[2], idle=[2])
    won, lost = after_game([Skill()] * 2, ALONE[:2], [0], [9, 5], ())
    assert 1000 < first.points <= won.points
    assert second == lost
    assert absent.points < 1000


def test_neither_partner_gains_from_a_team_with_a_player_who_never_moved():
    after = earned([Skill()] * 4, TEAMS, [1, 3], [2, 10, 2, 10], gone=[0], idle=[0])
    assert (after[1], after[3]) == (None, None)


def test_a_result_shows_its_change_of_rating_everywhere(north, east, client):
    table = resigned_in_play(north, east)
    client.force_login(east)
    assert "Your new rating is being worked out." in client.get(table.get_absolute_url()).text
    ratings.rate(table.id)
    work()
    lost, gained = (user.ratings.get().points - 1000 for user in (north, east))
    assert f"Your rating rose by {gained}." in client.get(table.get_absolute_url()).text
    assert f"Won +{gained}" in client.get("/").text
    assert any(f"Your rating fell by {-lost}." in letter.body for letter in mail.outbox)
    seats = Api(north).get(f"tables/{table.id}/").json()["seats"]
    assert [seat["rating_gained"] for seat in seats] == [lost, gained]


def test_a_leaderboard_lists_settled_active_players_and_equal_ratings_share_a_place(north, east, client):
    table = start_table("jocasta", north, east)
    players = [("ann", 1300, 5, 89), ("bob", 1200, 9, 0), ("cat", 1200, 5, 0), ("dan", 1100, 5, 0)]
    for name, points, games, days_ago in [*players, ("novice", 1500, 4, 0), ("absent", 1400, 50, 91)]:
        rating = make_user(name).ratings.create(slug="jocasta", mu=25, sigma=8, points=points, games=games)
        rating.changes.create(
            table=table, at=timezone.now() - timedelta(days=days_ago), points=points, gained=1
        )
    listed = [(leader["place"], leader["name"]) for leader in Api(north).everything("leaderboards/jocasta/")]
    assert listed == [(1, "ann"), (2, "bob"), (2, "cat"), (4, "dan")]
    assert client.get("/leaderboards/jocasta/").text.count("<td>2</td>") == 2
