import pytest
from django.utils import timezone

from games.domain.refusals import NotFound
from games.models import Notice, Table
from games.models.blocks import Block
from games.models.clubs import Club, HostedTable, Membership
from games.services.competitions import seating
from games.services.opening.plans import TablePlan
from games.store import lookup, organisers


def fixture(*people, **hosting):
    return seating.open_seated(TablePlan("jocasta", []), people, HostedTable(kind="fixture", **hosting))


def test_a_seated_table_starts_and_mails_only_the_turn(north, east, west):
    table = fixture(north, east, organiser=west)
    assert (table.status, table.names) == ("playing", ["north", "east"])
    assert {notice.kind for notice in Notice.objects.exclude(mail="unwanted")} == {"your_turn"}


def test_a_block_or_a_closed_account_makes_no_table(north, east, south):
    Block.objects.create(by=north, blocked=east)
    south.is_active = False
    south.save()
    for other, closed in ((east, []), (south, [south])):
        with pytest.raises(seating.CannotSit) as refused:
            fixture(north, other)
        assert refused.value.closed == closed
    assert not Table.objects.exists()


def test_members_watch_and_only_organisers_organise(north, east, south, west, stranger):
    club = Club.objects.create(name="Tuesday", created_at=timezone.now())
    for user in (south, west):
        Membership.objects.create(club=club, user=user, organiser=user == west, joined_at=timezone.now())
    table = fixture(north, east, club=club)
    assert [organisers.organises(user.pk, table.id) for user in (west, south, north)] == [True, False, False]
    assert lookup.visible_table(table.id, south.pk) == table
    for user_id in (stranger.pk, None):
        with pytest.raises(NotFound):
            lookup.visible_table(table.id, user_id)
