"""The lobby, and all that comes before the first move."""

import pytest

from tests.cast import open_table, play_on, start_table
from tests.games.api.client import Api, problem


def ids(api, path):
    return [table["id"] for table in api.everything(path)]


def test_the_lobby_lists_public_tables_to_join_or_watch(north, east, stranger):
    open_table("jocasta", north, None)
    open_table("jocasta", north, east, visibility="public")
    start_table("jocasta", north, east)
    older = open_table("jocasta", north, None, visibility="public")
    newer = open_table("suit-game", north, None, visibility="public")
    running = start_table("jocasta", north, east, visibility="public")
    api = Api(stranger)
    assert ids(api, "lobby/?limit=1") == [newer.id, older.id]
    assert ids(api, "lobby/?game=jocasta") == [older.id]
    assert ids(api, "lobby/?status=playing") == [running.id]


def test_an_invitation_is_listed_until_it_is_answered_or_withdrawn(north, east):
    accepted, declined, cancelled, unanswered = (open_table("jocasta", north, east) for _ in range(4))
    Api(east).post(f"tables/{accepted.id}/join/")
    Api(east).post(f"tables/{declined.id}/decline/")
    Api(north).post(f"tables/{cancelled.id}/cancel/")
    assert ids(Api(east), "invitations/") == [unanswered.id]
    assert ids(Api(north), "invitations/") == []


def test_giving_the_last_seat_to_a_bot_starts_the_game(north, east):
    table = open_table("jocasta", north, east)
    answer = Api(north).put(f"tables/{table.id}/seats/1/", {"bot": "easy"}).json()
    assert (answer["status"], answer["seats"][1]["bot"]) == ("playing", "easy")


@pytest.mark.parametrize("number", [2, 10**30])
def test_a_seat_that_does_not_exist_is_refused(north, east, number):
    table = open_table("jocasta", north, east)
    assert problem(Api(north).put(f"tables/{table.id}/seats/{number}/", {"open": True})) == (400, "invalid")


def test_a_held_table_takes_entropy_and_the_record_lists_it(north, east, south):
    seats = [{"user": name} for name in ("north", "east", "south")]
    opened = Api(north).post("tables/", {"game": "kingdom-battle", "seats": seats, "hold": True}).json()
    path = f"tables/{opened['id']}/"
    Api(east).post(f"{path}join/", {"entropy": " heron "})
    Api(south).post(f"{path}join/")
    waiting = Api(south).put(f"{path}entropy/", {"entropy": "weir"}).json()
    assert (waiting["status"], waiting["held"], waiting["my_entropy"]) == ("waiting", True, "weir")
    assert Api(north).post(f"{path}release/", {"entropy": "mill"}).json()["status"] == "playing"
    assert problem(Api(south).put(f"{path}entropy/", {"entropy": "late"})) == (409, "wrong_status")
    Api(east).post(f"{path}resign/")
    Api(south).post(f"{path}resign/")
    record = Api(north).get(f"{path}record/").json()
    assert (record["entropy"], record["seed_hash"]) == (["mill", " heron ", "weir"], opened["seed_hash"])


def test_the_list_of_games_is_enough_to_open_any_table(north, east):
    api = Api(north)
    catalogue = api.get("games/").json()
    for game in catalogue["results"]:
        for count in game["seats"]:
            options = {one["name"]: one["values"][-1] for one in game["options"] if count in one["seats"]}
            plan = {
                "game": game["slug"],
                "seats": [{"user": "north"}, {"open": True}, *[{"bot": game["bots"][-1]}] * (count - 2)],
                "options": options,
                "clock": {"per_move": catalogue["terms"]["shortest_clock"]},
                "rated": game["can_be_rated"],
                **{term: catalogue["terms"][term][-1] for term in ("on_timeout", "visibility", "seating")},
            }
            table = api.post("tables/", plan).json()
            assert table["options"].items() >= options.items()
            assert (table["rated"], table["clock"]) == (plan["rated"], plan["clock"])


def test_both_players_asking_for_a_rematch_start_one_table(north, east, stranger):
    table = play_on(start_table("suit-game", north, east, visibility="public"))
    offered = Api(north).post(f"tables/{table.id}/rematch/").json()
    assert Api(east).table(table)["rematch"] == offered["id"]
    assert Api(stranger).table(table)["rematch"] is None
    joined = Api(east).post(f"tables/{table.id}/rematch/").json()
    assert (joined["id"], joined["status"]) == (offered["id"], "playing")
