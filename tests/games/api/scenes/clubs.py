"""Scenes for clubs, ladders and rulings. The owner organises a private club that the others are not in."""

from games.models.clubs import HostedTable
from games.services.competitions import announcements, clubs, ladders, members
from games.services.playing import bots
from games.store import lookup
from tests.cast import make_user
from tests.games.api.scenes import Call, scene

OF_A_CLUB = (
    *("get_club", "change_club", "close_club", "leave_club", "replace_club_invite", "list_club_members"),
    *("set_club_organiser", "remove_club_member", "list_removed_members", "allow_member_back"),
    *("list_announcements", "announce", "take_down_announcement", "list_club_tables", "get_club_leaderboard"),
    *("get_ladder", "join_ladder", "leave_ladder"),
)


@scene(*OF_A_CLUB)
def a_club(world):
    club, member = clubs.create(world.owner, "Tuesday Club"), make_user("member")
    members.join(club.id, member, club.invite)
    for user in (member, world.owner):
        ladders.join(club.id, "jocasta", user)
    posted = announcements.announce(club.id, world.owner, "Welcome.")
    return Call(path={"id": club.id, "username": "member", "number": posted.pk})


@scene("challenge")
def someone_to_challenge(world):
    return Call(path=a_club(world).path, body={"username": "member"})


@scene("open_club_table")
def a_table_for_the_club(world):
    return Call(
        path=a_club(world).path, body={"game": "jocasta", "seats": [{"user": "owner"}, {"open": True}]}
    )


@scene("join_club")
def an_invitation(world):
    club = clubs.create(world.partner, "Tuesday Club")
    return Call(path={"id": club.id}, body={"invite": club.invite})


@scene("list_rulings", "rule_pause", "rule_resume", "rule_void")
def the_owner_organises(world):
    club = clubs.create(world.owner, "Tuesday Club")
    members.join(club.id, make_user("member"), club.invite)
    HostedTable.objects.create(table=world.table, kind="fixture", club=club)


@scene("rule_substitute")
def a_member_is_free(world):
    the_owner_organises(world)
    return Call(body={"seat": 1, "username": "member", "reason": "Ill"})


@scene("rule_time")
def someone_is_awaited(world):
    the_owner_organises(world)
    bots.play_bots(world.table.id)
    seat = next(seat for seat in lookup.table(world.table.id).all_seats if seat.deadline)
    return Call(body={"seat": seat.number, "hours": 24, "reason": "Ill"})
