import pytest

from games.domain.refusals import Forbidden, Invalid, Throttled, WrongStatus
from games.models import Notice
from games.models.blocks import Block
from games.services.locked import admission
from games.services.opening import lobby, rematches
from games.services.playing import play
from tests.cast import make_user, open_table, start_table


def test_a_block_keeps_two_people_apart_either_way(north, east):
    Block.objects.create(by=east, blocked=north)
    with pytest.raises(Invalid):
        open_table("jocasta", north, east)
    with pytest.raises(Forbidden):
        lobby.join(open_table("jocasta", north, None, visibility="public").id, east)


def test_a_bot_account_shares_no_rated_table_with_its_owner_or_their_other_bots(north, east, south):
    for bot in (east, south):
        bot.owner = north
        bot.save()
    with pytest.raises(Invalid):
        open_table("jocasta", north, east, rated=True)
    with pytest.raises(Forbidden):
        lobby.join(open_table("jocasta", east, None, rated=True, visibility="public").id, south)
    assert start_table("jocasta", north, east).status == "playing"


def test_guests_and_games_of_chance_are_never_rated(north, east):
    east.is_guest = True
    with pytest.raises(Forbidden):
        lobby.join(open_table("jocasta", north, None, rated=True, visibility="public").id, east)
    with pytest.raises(Invalid):
        open_table("john-o-groats", north, None, rated=True)


def test_invitations_cannot_be_used_to_mail_in_bulk(north, east, monkeypatch):
    monkeypatch.setattr(admission, "INVITATION_MAILS_A_DAY", 2)
    monkeypatch.setattr(admission, "PEOPLE_INVITED_A_DAY", 1)
    for _ in range(4):
        lobby.cancel(open_table("jocasta", north, east).id, north)
    assert Notice.objects.filter(user=east, mail="pending").count() == 2
    with pytest.raises(Throttled):
        open_table("jocasta", north, make_user("south"))


def test_a_rematch_keeps_the_terms_and_rotates_the_seats_with_a_new_seed(north, east):
    old = start_table("suit-game", north, east, "easy", options={"ties": "discard"})
    with pytest.raises(WrongStatus):
        rematches.rematch(old.id, north)
    play.resign(old.id, north)
    play.resign(old.id, east)
    offers = [rematches.rematch(old.id, user) for user in (east, east, north)]
    new = offers[-1]
    assert {table.id for table in offers} == {new.id}
    assert (new.status, new.names, new.options) == ("playing", ["Easy bot 1", "north", "east"], old.options)
    assert new.seed != old.seed
