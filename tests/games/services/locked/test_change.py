"""What a `Change` writes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Seat, Table
from games.services.locked.change import changing
from tests.cast import start_table


@pytest.fixture
def table(north, east):
    return start_table("suit-game", north, east)


def test_json_edited_in_place_is_saved(table):
    with changing(table.id) as change:
        change.table.scores[0] = 7
        change.seats[1].queue.append("play 3")
    assert Table.objects.get().scores == [7, 0]
    assert Seat.objects.get(number=1).queue == ["play 3"]


def test_json_edited_deep_inside_is_saved(table):
    Table.objects.update(options={"rounds": [{"cards": [1]}]})
    with changing(table.id) as change:
        change.table.options["rounds"][0]["cards"].append(2)
    assert Table.objects.get().options == {"rounds": [{"cards": [1, 2]}]}


def test_a_change_that_edits_nothing_writes_nothing(table):
    with CaptureQueriesContext(connection) as queries, changing(table.id):
        pass
    assert not [query for query in queries if "UPDATE games_" in query["sql"]]
