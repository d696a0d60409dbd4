import pytest
from django.core import mail

from accounts import guests
from games.domain.refusals import Forbidden, Invalid, NotFound, Throttled, WrongStatus
from games.models import Notice
from games.models.clubs import Announcement, Club
from games.services.competitions import announcements, clubs, members
from games.services.people import blocks, deletion, personal_data, suspensions
from games.store import clubs as stored
from tests.games.api.client import Api, problem


def organisers(club):
    return [member.user.username for member in stored.members(club).filter(organiser=True)]


def test_the_contracts_routes(north, east):
    made = Api(north).send("POST", "clubs/", {"name": "  Tuesday\u202e \n Club "}).json()
    assert (made["name"], made["organiser"]) == ("Tuesday Club", True)
    assert Api(north).send("POST", "clubs/", {"name": "Tuesday Club"}).json()["id"] == made["id"]
    join = f"clubs/{made['id']}/join/"
    assert problem(Api(east).send("POST", join, {"invite": "wrong"})) == (404, "not_found")
    for _ in range(2):
        joined = Api(east).send("POST", join, {"invite": f" {made['invite'].upper()} "}).json()
    assert joined["members"] == 2 and "invite" not in joined


def test_a_member_cannot_do_what_organisers_do(club, north):
    for act in (
        lambda: clubs.edit(club.id, north, public=True),
        lambda: clubs.replace_link(club.id, north),
        lambda: clubs.close(club.id, north),
        lambda: members.set_organiser(club.id, north, "north", True),
        lambda: members.remove(club.id, north, "east"),
        lambda: members.readmit(club.id, north, "east"),
        lambda: announcements.announce(club.id, north, "Hello"),
        lambda: announcements.take_down(club.id, north, 1),
    ):
        with pytest.raises(Forbidden, match="organisers"):
            act()


def test_limits_are_refused_by_name(club, stranger, west, monkeypatch):
    with pytest.raises(Invalid, match="at most 60"):
        clubs.create(west, "x" * 61)
    with pytest.raises(Forbidden, match="Sign up"):
        members.join(club.id, guests.create(), club.invite)
    monkeypatch.setattr(members, "MOST_MEMBERS", 4)
    with pytest.raises(WrongStatus, match="full"):
        members.join(club.id, stranger, club.invite)
    assert not members.honour_pass(members.signup_pass(club), None)
    for limit, words in (("MOST_JOINED", "Leave one"), ("MOST_ORGANISED", "You organise")):
        monkeypatch.setattr(clubs, limit, 1)
        with pytest.raises(WrongStatus, match=words):
            clubs.create(west, "Another")


def test_someone_removed_stays_out_until_allowed_back(club, north, west):
    for _ in range(2):
        members.remove(club.id, west, "NORTH")
    with pytest.raises(Forbidden, match="removed you"):
        members.join(club.id, north, club.invite)
    members.readmit(club.id, west, "north")
    clubs.replace_link(club.id, west)
    with pytest.raises(NotFound):
        members.join(club.id, north, club.invite)
    members.join(club.id, north, stored.find(club.id).invite)


def test_a_club_always_has_an_organiser_until_it_is_empty(club, north, east, south, west):
    with pytest.raises(WrongStatus, match="needs an organiser"):
        members.set_organiser(club.id, west, "west", False)
    members.leave(club.id, west)
    assert organisers(club) == ["north"]
    deletion.delete_account(north)
    assert organisers(club) == ["east"]
    east.is_active = False
    east.save()
    suspensions.clear_tables(east)
    assert organisers(club) == ["south"]
    for user in (east, south):
        deletion.delete_account(user)
    assert not Club.objects.exists()


def test_an_announcement_reaches_each_member_once(club, north, east, south, west, wait):
    blocks.block(south, west)
    for _ in range(2):
        announcements.announce(club.id, west, "We start on Monday.")
    members.leave(club.id, east)
    wait(seconds=5)
    assert [message.to for message in mail.outbox] == [[north.email]]
    assert not Notice.objects.filter(user__in=[south, west]).exists()


def test_taking_an_announcement_down_stops_its_mail_and_frees_no_slot(club, west, wait):
    for number in range(announcements.MOST_A_DAY):
        announcements.take_down(club.id, west, announcements.announce(club.id, west, f"News {number}").pk)
    with pytest.raises(Throttled):
        announcements.announce(club.id, west, "One more")
    wait(days=1)
    assert mail.outbox == []
    announcements.announce(club.id, west, "One more")


def test_what_an_organiser_wrote_is_exported_and_goes_with_their_account(club, west):
    announcements.announce(club.id, west, "Welcome")
    data = personal_data.read(west)
    assert (data["clubs"][0]["name"], data["announcements"][0]["text"]) == ("Tuesday Club", "Welcome")
    assert club.invite not in str(data)
    deletion.delete_account(west)
    assert not Announcement.objects.exists()
