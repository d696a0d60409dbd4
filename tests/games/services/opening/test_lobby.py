import pytest

from games.domain.refusals import Forbidden, NotFound, TooManyTables, WrongStatus
from games.models import Notice
from games.services.opening import lobby
from games.services.opening.plans import SeatPlan, TablePlan
from games.store import lookup
from tests.cast import open_table, start_table


def told(user):
    return list(Notice.objects.filter(user=user).order_by("pk").values_list("kind", flat=True))


def test_a_table_of_bots_starts_at_once(north):
    assert open_table("jocasta", north, "easy").status == "playing"


def test_play_waits_for_every_invitation(north, east, south):
    table = open_table("suit-game", north, east, south)
    assert lobby.join(table.id, east).status == "waiting"
    assert lobby.join(table.id, south).status == "playing"


def test_an_invitation_ignores_case_and_spaces(north, east):
    lobby.open_table(north, TablePlan("jocasta", [SeatPlan(user="North"), SeatPlan(user=" EAST ")]))
    assert told(east) == ["invited"]


def test_joining_twice_takes_one_seat(north, east):
    table = open_table("suit-game", north, None, None, visibility="public")
    lobby.join(table.id, east)
    assert lobby.join(table.id, east).names == ["north", "east", "Open seat"]


def test_an_invited_seat_is_not_open_to_others(north, east, stranger):
    table = open_table("jocasta", north, east)
    with pytest.raises(WrongStatus, match="no open seat"):
        lobby.join(table.id, stranger, table.invite)


def test_an_invitation_link_shows_no_running_game(north, east, stranger):
    table = start_table("jocasta", north, east)
    with pytest.raises(NotFound):
        lookup.visible_table(table.id, stranger.pk, table.invite)


def test_declining_opens_the_seat_and_tells_the_creator(north, east):
    table = lobby.leave(open_table("jocasta", north, east).id, east)
    assert (table.names, told(north)) == (["north", "Open seat"], ["declined"])


def test_the_creator_can_give_a_declined_seat_to_a_bot(north, east):
    table = lobby.leave(open_table("jocasta", north, east).id, east)
    assert lobby.fill_seat(table.id, north, 1, SeatPlan(bot="easy")).status == "playing"


def test_a_taken_seat_cannot_be_given_away(north, east):
    table = lobby.join(open_table("suit-game", north, east, None).id, east)
    with pytest.raises(Forbidden):
        lobby.fill_seat(table.id, north, 1, SeatPlan(bot="easy"))


def test_only_the_creator_cancels(north, east):
    table = open_table("jocasta", north, east)
    with pytest.raises(Forbidden):
        lobby.cancel(table.id, east)
    assert lobby.cancel(table.id, north).status == "cancelled"
    assert told(east) == ["invited", "cancelled"]


@pytest.mark.parametrize("act", [lobby.cancel, lobby.leave])
def test_a_started_game_cannot_be_undone(north, east, act):
    with pytest.raises(WrongStatus):
        act(start_table("jocasta", north, east).id, north)


def test_random_seating_moves_people_and_keeps_partners(north, east, south, west):
    orders = set()
    for seed in range(40):
        table = start_table("four-kingdoms", north, east, south, west, seating="random", seed=seed)
        names = lookup.table(table.id).names
        assert abs(names.index("north") - names.index("south")) == 2
        orders.add(tuple(names))
    assert len(orders) == 8


def test_the_table_limit_counts_only_accepted_unfinished_tables(north, east, settings):
    settings.KINGPOST_MAX_TABLES = 1
    invitation = open_table("jocasta", east, north)
    mine = open_table("jocasta", north, None)
    with pytest.raises(TooManyTables):
        lobby.join(invitation.id, north)
    lobby.cancel(mine.id, north)
    assert lobby.join(invitation.id, north).status == "playing"
