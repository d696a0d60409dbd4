import pytest

from games.models import Entry
from tests.cast import open_table, play_on, start_table
from tests.games.api.client import Api, problem


@pytest.fixture
def table(north, east):
    return start_table("john-o-groats", north, east, visibility="public")


def test_a_move_answers_with_the_table(table, north):
    answer = Api(north).move(table, "  ROLL ").json()
    assert (answer["scores"], answer["waiting_on"], answer["deadline"]) == ([1, 0], [1], None)


def test_a_retry_answers_200_even_after_the_end(table, north):
    api = Api(north)
    prompt = api.table(table)["prompt"]
    api.move(table, "roll", prompt)
    length = play_on(table).log_length
    assert api.move(table, "Roll", prompt).json()["status"] == "finished"
    assert Entry.objects.count() == length


def test_another_move_with_an_old_prompt_is_stale(north, east):
    table, api = start_table("suit-game", north, east), Api(north)
    prompt = api.table(table)["prompt"]
    api.move(table, "play 5", prompt)
    assert problem(api.move(table, "play 6", prompt)) == (409, "stale_prompt")


def test_each_refusal_has_its_code(table, north, east, stranger):
    assert problem(Api(east).move(table, "roll")) == (409, "not_your_turn")
    assert problem(Api(north).move(table, "fly")) == (422, "illegal_move")
    assert problem(Api(north).move(table, "roll", "made-up")) == (409, "stale_prompt")
    assert problem(Api(stranger).move(table, "roll", "x")) == (403, "forbidden")
    assert problem(Api(north, ["read"]).move(table, "roll")) == (403, "forbidden")
    assert problem(Api().move(table, "roll", "x")) == (401, "not_authenticated")
    assert problem(Api(north).post(f"tables/{table.id}/moves/", {"move": "roll"})) == (400, "invalid")
    assert problem(Api(north).get(f"tables/{table.id}/moves/")) == (405, "method_not_allowed")
    assert problem(Api(north).move(open_table("jocasta", north, east), "pass")) == (409, "wrong_status")
    assert Entry.objects.count() == 1


def test_resigning_twice_loses_once(table, north):
    answers = [Api(north).post(f"tables/{table.id}/resign/").json() for _ in range(2)]
    assert answers[0] == answers[1]
    assert (answers[0]["status"], answers[0]["winners"]) == ("finished", [1])


def test_the_rate_limit_is_for_the_account_and_says_when_to_retry(north, east, settings):
    settings.KINGPOST_API_RATE = "3/min"
    answers = [Api(north).get("me/") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 1 <= int(answers[-1]["Retry-After"]) <= 60
    assert Api(east).get("me/").status_code == 200


def test_a_move_takes_at_most_ten_queries(north, east, south, west, django_assert_max_num_queries):
    table = start_table("suit-game", north, east, south, west)
    for user in (north, east, south, west):
        api = Api(user)
        prompt = api.table(table)["prompt"]
        with django_assert_max_num_queries(10):
            assert api.move(table, "play 5", prompt).status_code == 200
