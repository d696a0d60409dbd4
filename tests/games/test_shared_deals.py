"""A shared deal gives tables the same cards, and stays secret until it opens."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.domain.refusals import Forbidden, WrongStatus
from games.models.clubs import HostedTable
from games.models.shared_deals import SharedDeal
from games.services.locked import shared_deals
from games.services.opening import lobby
from games.services.people import exports
from games.services.playing import hints, play
from games.services.results import reviews
from games.store import lookup
from tests.cast import open_table, seen_by, start_table
from tests.games.api.client import Api
from tests.games.test_secrets import everything_for

OPENED = ("record/", "hands/")


@pytest.fixture
def deal(db):
    return SharedDeal.objects.create(public=True)


@pytest.fixture
def finished(deal, north, east):
    table = start_table("kingdom-battle", north, east, deal=deal, visibility="public")
    return play.resign(table.id, east)


def test_tables_get_the_same_cards_whatever_their_seating_and_entropy(deal, north, east, south, west):
    first = start_table("kingdom-battle", north, east, deal=deal, seating="random")
    second = open_table("kingdom-battle", south, west, deal=deal, seating="random")
    lobby.join(second.id, west, entropy="my own words")
    assert seen_by(first, north).view == seen_by(second, south).view
    assert seen_by(first, east).view == seen_by(second, west).view


def test_finishing_opens_nothing(deal, finished, north):
    assert deal.seed not in repr(everything_for(north, finished)) + "".join(exports.export(north))
    assert [Api(north).get(f"tables/{finished.id}/{path}").status_code for path in OPENED] == [409, 409]
    with pytest.raises(WrongStatus, match="no longer in play"):
        reviews.ask(finished, north)


def test_nobody_else_sees_the_table(finished, stranger):
    assert Api(stranger).get(f"tables/{finished.id}/").status_code == 404
    seen = seen_by(finished, stranger)
    for look in (lambda: seen.view, seen.history, lambda: seen.past_view(1), lambda: seen.past_views(0, 1)):
        with pytest.raises(Forbidden):
            look()


def test_an_organiser_can_neither_follow_the_table_nor_look_into_its_past(finished, stranger):
    HostedTable.objects.create(table=finished, kind=HostedTable.Kind.CLUB, organiser=stranger)
    api, table = Api(stranger), f"tables/{finished.id}/"
    for path in ("", "history/", "position/?step=1", "events/", "events/?limit=1"):
        assert api.get(table + path).status_code == 403, path
    assert api.get(f"{table}events/", Accept="text/event-stream").status_code == 403


def test_there_are_no_hints(deal, north, east):
    with pytest.raises(Forbidden, match="same deals"):
        hints.ask(start_table("kingdom-battle", north, east, deal=deal).id, north)


def test_opening_shows_everything_to_everyone(deal, finished, stranger):
    shared_deals.open_now(deal.pk)
    assert seen_by(finished, stranger).seed == deal.seed
    assert [Api(stranger).get(f"tables/{finished.id}/{path}").status_code for path in OPENED] == [200, 200]


def test_a_deal_that_is_not_public_opens_only_to_its_players(deal, finished, north, stranger):
    SharedDeal.objects.update(public=False, opens_at=timezone.now())
    assert seen_by(finished, north).seed == deal.seed
    assert Api(stranger).get(f"tables/{finished.id}/").status_code == 404


def test_it_opens_at_its_time(finished, north, time_machine):
    midnight = timezone.now() + timedelta(hours=1)
    SharedDeal.objects.update(opens_at=midnight)
    time_machine.move_to(midnight - timedelta(microseconds=1), tick=False)
    assert not seen_by(finished, north).seed_is_open
    time_machine.move_to(midnight, tick=False)
    assert seen_by(lookup.table(finished.id), north).seed_is_open
