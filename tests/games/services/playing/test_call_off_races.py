"""Two games, or one game twice, called off at the same moment."""

from functools import partial

import pytest

from games.models import Entry, Table
from games.services.locked import log
from games.services.playing.calling_off import FREE_IN_A_WEEK, call_off
from tests.cast import start_table
from tests.games.services.people.test_account_races import interleave

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_tables_cannot_both_take_the_last_of_the_week(north, east):
    *earlier, one, other = (start_table("jocasta", north, east) for _ in range(FREE_IN_A_WEEK + 1))
    for table in earlier:
        call_off(table.id, north)
    interleave(partial(call_off, one.id, north), (log, "call_off"), partial(call_off, other.id, north))
    assert Table.objects.get(status="playing") == other


def test_only_the_first_of_two_players_is_charged(north, east):
    table = start_table("jocasta", north, east)
    interleave(partial(call_off, table.id, east), (log, "call_off"), partial(call_off, table.id, north))
    assert Table.objects.get().called_off_by == 1
    assert Entry.objects.filter(kind=Entry.Kind.CALL_OFF).count() == 1
