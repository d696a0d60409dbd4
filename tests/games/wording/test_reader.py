"""The history and the position call their reader "you", and everybody else by name."""

import pytest

from games.domain import table_events as events
from games.wording import turns
from rules_engine.sentences import Addressed
from tests.cast import move, seen_by, start_table
from tests.games.api.client import Api

NAMES = ("north", "east", "{south}")


@pytest.mark.parametrize(
    "event",
    [
        events.TableStarted(),
        events.TableSeatLeft(0, "resigned", bot_finishes=True),
        events.TableSeatLeft(0, "forfeited", bot_finishes=False),
        events.TableTimedOut(0, holding=True),
        events.TableTimedOut(0, holding=False),
        events.TableSeatTakenBack(0),
        events.TableSeatHandedOver(by=0, seat=2),
        events.TableSeatHandedOver(by=2, seat=0),
        events.TableSeatSuspended(0),
        events.TableTimeGiven(by=0, seat=2, seconds=60),
        events.TableTimeGiven(by=2, seat=0, seconds=60),
        events.TableHintTaken(0),
        events.TableFinished((0,)),
        events.TableFinished((0, 2)),
    ],
    ids=repr,
)
def test_table_event_calls_its_reader_you(event):
    to_north, to_spectator = event.narrate(Addressed(NAMES, 0)), event.narrate(NAMES)
    assert "you" in to_north.lower() and "north" not in to_north and "their" not in to_north
    assert "north" in to_spectator and "you" not in to_spectator.lower()
    # A name is never read as a template.
    assert ("{south}" in to_north) == ("{south}" in to_spectator)


def test_each_viewer_reads_a_roll_in_their_own_person(north, east):
    table = move(start_table("john-o-groats", north, east, visibility="public"), north)
    for viewer, subject in ((north, "You"), (east, "north"), (None, "north")):
        seen = seen_by(table, viewer)
        assert seen.history()[1].text.startswith(f"{subject} rolled a")
        assert seen.description[1].startswith(f"{subject} rolled a")


def test_page_and_api_say_you(client, north, east):
    table = move(start_table("john-o-groats", north, east), north)
    client.force_login(north)
    api = Api(north)
    answers = (
        client.get(table.get_absolute_url()),
        client.get(f"/tables/{table.id}/position/", {"step": 2}),
        api.get(f"tables/{table.id}/history/"),
        api.get(f"tables/{table.id}/position/"),
    )
    for answer in answers:
        assert "You rolled a" in answer.text and "north rolled" not in answer.text


def test_status_names_the_awaited_but_never_the_reader(north, east):
    seen = seen_by(start_table("suit-game", north, east), north)
    assert turns.status(seen.table, None, my_turn=False) == "Waiting for north and east"
    assert turns.status(seen.table, seen.seat, my_turn=True) == "Your turn"
    assert turns.status(seen.table, seen.seat, my_turn=False) == "Waiting for east, and for your stand-in"
