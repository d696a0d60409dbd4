import pytest

from games import standings
from games.models.ratings import Rating, RatingChange
from games.services import play, ratings
from games.skill import Skill, after_game
from tests.api.client import Api
from tests.cast import start_table, work

TEAMS, ALONE = [(0, 2), (1, 3)], [(0,), (1,), (2,)]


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
    table = play.resign(start_table("jocasta", north, east, rated=True).id, north)
    work()
    ratings.rate(table.id)
    assert [(rating.name, rating.games) for rating in standings.leaders(table.game)] == [
        ("east", 1),
        ("north", 1),
    ]
    assert RatingChange.objects.count() == 2


def test_an_unrated_table_changes_no_rating(north, east):
    play.resign(start_table("jocasta", north, east).id, north)
    work()
    assert not Rating.objects.exists()


def test_a_bot_in_several_seats_has_one_rating(north):
    play.resign(start_table("four-kingdoms", north, "easy", "easy", "easy", rated=True).id, north)
    work()
    assert sorted((rating.name, rating.games) for rating in Rating.objects.all()) == [
        ("Easy bot", 1),
        ("north", 1),
    ]


def test_ratings_show_on_the_profile_the_leaderboard_and_the_api(north, east, client):
    for _ in range(2):
        play.resign(start_table("jocasta", north, east, rated=True).id, north)
    work()
    points = east.ratings.get().points
    [rating] = Api(north).everything("people/east/ratings/")
    assert (rating["points"], sum(change["gained"] for change in rating["changes"])) == (
        points,
        points - 1000,
    )
    assert f"From 1000 to {points}" in client.get("/people/east/").text
    assert f">{points}<" in client.get("/leaderboards/jocasta/").text
    assert client.get("/leaderboards/john-o-groats/").status_code == 404
