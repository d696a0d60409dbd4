"""Clubs, their members, announcements, tables and leaderboards."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Annotated, NotRequired, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import paging, request_serializers, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.paging import Page
from games.api.request_serializers import ClosedInput, Input, PageQuery
from games.api.views import ratings, tables
from games.api.views.base import Route, table_answer
from games.domain.refusals import TooManyTables, WrongStatus
from games.models import Table
from games.models import clubs as models
from games.services.competitions import announcements, clubs, members
from games.services.people import blocks
from games.store import clubs as stored
from games.store import leaderboards

EXAMPLE_ID = "c7kq2mhx4ndp9rtc"


class ClubInput(ClosedInput):
    name = serializers.CharField(max_length=1000)
    about = serializers.CharField(required=False, allow_blank=True, max_length=10_000)
    public = serializers.BooleanField(
        required=False, help_text="Anyone may find, read and join a public club."
    )


class ClubChangeInput(ClubInput):
    name = serializers.CharField(required=False, max_length=1000)


class ClubInviteInput(Input):
    invite = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=100,
        help_text="The club's `invite`. A public club needs none.",
    )


class ClubsQuery(PageQuery):
    public = serializers.BooleanField(default=False, help_text="The public clubs, in place of mine.")


class ClubTablesQuery(PageQuery):
    status = serializers.ChoiceField(Table.Status.values, default=Table.Status.WAITING.value)


class MemberInput(ClosedInput):
    organiser = serializers.BooleanField()


class AnnouncementInput(ClosedInput):
    text = serializers.CharField(max_length=10_000)


class Club(TypedDict):
    id: str
    url: str
    name: str
    about: str
    public: bool
    created_at: datetime
    members: Annotated[int, "How many it has."]
    member: Annotated[bool, "Whether I belong to it."]
    organiser: Annotated[bool, "Whether I organise it."]
    invite: NotRequired[Annotated[str, "The code to join with. Only organisers get it."]]
    invite_url: NotRequired[Annotated[str, "The link to join with. Only organisers get it."]]


class Member(TypedDict):
    username: str
    organiser: bool
    joined_at: datetime


class RemovedMember(TypedDict):
    username: str


class Announcement(TypedDict):
    id: int
    author: str
    text: str
    created_at: datetime


OfClub = partial(Operation, who=Who.MEMBER, path={"id": EXAMPLE_ID})
_OfMember = partial(OfClub, path={"id": EXAMPLE_ID, "username": "opponent"})


def visible(request: Request, club_id: str, invite: str = "") -> models.Club:
    club = stored.find(club_id)
    stored.require_visible(club, request.user.pk, invite)
    return club


class Clubs(Route):
    @Operation("list_clubs", Page[Club], query=ClubsQuery)
    def get(self, request: Request) -> Response:
        """List my clubs, or the public ones."""
        query = ClubsQuery.read(request.query_params)
        listed = stored.public() if query["public"] else stored.of(request.user.pk)
        found, cursor = paging.by_key(listed, "pk", query["cursor"], query["limit"])
        return paging.page(request, [_club(request, club) for club in found], cursor)

    @Operation(
        "start_club",
        Club,
        status=201,
        body=ClubInput,
        example={"name": "Tuesday Club"},
        refusals=[WrongStatus],
    )
    def post(self, request: Request) -> Response:
        """Start a club.

        I organise it. The same request within ten minutes gives the same club.
        """
        return Response(
            _club(request, clubs.create(caller(request), **ClubInput.read(request.data))), status=201
        )


class OneClub(Route):
    @OfClub("get_club", Club, query=ClubInviteInput)
    def get(self, request: Request, id: str) -> Response:
        """Look at a club."""
        invite = ClubInviteInput.read(request.query_params)["invite"]
        return Response(_club(request, visible(request, id, invite)))

    @OfClub("change_club", Club, body=ClubChangeInput, example={"public": False})
    def put(self, request: Request, id: str) -> Response:
        """Change a club.

        For organisers. Fields that are left out stay as they are.
        """
        return Response(_club(request, clubs.edit(id, caller(request), **ClubChangeInput.read(request.data))))

    @OfClub("close_club", None, status=204, refusals=[WrongStatus])
    def delete(self, request: Request, id: str) -> Response:
        """Close a club.

        For organisers. Its ladders and tournaments are deleted, and its tables play on.
        """
        clubs.close(id, caller(request))
        return Response(status=204)


class Join(Route):
    @OfClub(
        "join_club",
        Club,
        who=Who.ACCOUNT,
        body=ClubInviteInput,
        example={"invite": EXAMPLE_ID},
        refusals=[WrongStatus],
    )
    def post(self, request: Request, id: str) -> Response:
        """Join a club."""
        invite = ClubInviteInput.read(request.data)["invite"]
        return Response(_club(request, members.join(id, caller(request), invite)))


class Leave(Route):
    @OfClub("leave_club", None, status=204)
    def post(self, request: Request, id: str) -> Response:
        """Leave a club.

        If no organiser is left, the longest-standing member becomes one. A club with no members is deleted.
        """
        members.leave(id, caller(request))
        return Response(status=204)


class Invite(Route):
    @OfClub("replace_club_invite", Club)
    def post(self, request: Request, id: str) -> Response:
        """Replace a club's link.

        For organisers. The old `invite` stops working.
        """
        return Response(_club(request, clubs.replace_link(id, caller(request))))


class Members(Route):
    @OfClub("list_club_members", Page[Member])
    def get(self, request: Request, id: str) -> Response:
        """List a club's members."""
        return paging.page(request, list(map(_member, stored.members(visible(request, id)))))


class OneMember(Route):
    @_OfMember(
        "set_club_organiser", Member, body=MemberInput, example={"organiser": True}, refusals=[WrongStatus]
    )
    def put(self, request: Request, id: str, username: str) -> Response:
        """Make a member an organiser, or a plain member.

        For organisers.
        """
        organiser = MemberInput.read(request.data)["organiser"]
        return Response(_member(members.set_organiser(id, caller(request), username, organiser)))

    @_OfMember("remove_club_member", None, status=204)
    def delete(self, request: Request, id: str, username: str) -> Response:
        """Remove a member.

        For organisers. They cannot join again until they are allowed back.
        """
        members.remove(id, caller(request), username)
        return Response(status=204)


class Removed(Route):
    @OfClub("list_removed_members", Page[RemovedMember])
    def get(self, request: Request, id: str) -> Response:
        """List those who were removed from a club.

        For organisers.
        """
        club = stored.find(id)
        stored.require_organiser(club, request.user.pk)
        return paging.page(request, [RemovedMember(username=name) for name in stored.removed(club)])


class OneRemoved(Route):
    @_OfMember("allow_member_back", None, status=204)
    def delete(self, request: Request, id: str, username: str) -> Response:
        """Let someone who was removed join again.

        For organisers.
        """
        members.readmit(id, caller(request), username)
        return Response(status=204)


class Announcements(Route):
    @OfClub("list_announcements", Page[Announcement], query=PageQuery)
    def get(self, request: Request, id: str) -> Response:
        """List a club's announcements, the newest first."""
        query = PageQuery.read(request.query_params)
        listed = stored.announcements(visible(request, id))
        found, cursor = paging.by_key(listed, "-pk", query["cursor"], query["limit"])
        return paging.page(request, list(map(_announcement, found)), cursor)

    @OfClub(
        "announce", Announcement, status=201, body=AnnouncementInput, example={"text": "We start on Monday."}
    )
    def post(self, request: Request, id: str) -> Response:
        """Tell a club's members something.

        For organisers. The same text within ten minutes is posted once.
        """
        text = AnnouncementInput.read(request.data)["text"]
        return Response(_announcement(announcements.announce(id, caller(request), text)), status=201)


class OneAnnouncement(Route):
    @OfClub("take_down_announcement", None, status=204, path={"id": EXAMPLE_ID, "number": 1})
    def delete(self, request: Request, id: str, number: int) -> Response:
        """Take an announcement down.

        For organisers. `number` is its `id`.
        """
        announcements.take_down(id, caller(request), number)
        return Response(status=204)


class Tables(Route):
    @OfClub("list_club_tables", Page[response_types.Table], query=ClubTablesQuery)
    def get(self, request: Request, id: str) -> Response:
        """List a club's open tables and ladder challenges.

        For members. The newest come first.
        """
        query, club = ClubTablesQuery.read(request.query_params), stored.find(id)
        stored.require_member(club, request.user.pk)
        listed = blocks.without_blocked(stored.tables(club, query["status"]), request.user.pk)
        return tables.page_of(request, query, listed, "-created_at", "id")

    @OfClub(
        "open_club_table",
        response_types.Table,
        status=201,
        body=request_serializers.TableInput,
        example=tables.NEW_TABLE,
        headers={"Idempotency-Key": "Any text. Requests of mine with the same key open only one table."},
        refusals=[TooManyTables],
    )
    def post(self, request: Request, id: str) -> Response:
        """Open a table in a club.

        Any member may take an open seat or watch, and the club's organisers can make rulings there.
        """
        plan = request_serializers.TableInput.read(request.data)
        plan = replace(plan, key=request.headers.get("Idempotency-Key", ""))
        return table_answer(request, clubs.open_table(id, caller(request), plan), status=201)


class Leaderboard(Route):
    @OfClub("get_club_leaderboard", Page[ratings.Leader], path={"id": EXAMPLE_ID, "game": "four-kingdoms"})
    def get(self, request: Request, id: str, game: str) -> Response:
        """List a club's members by their rating at a game."""
        people = stored.people(visible(request, id))
        ranked = leaderboards.leaderboard(leaderboards.rated_game(game), among=people)
        return paging.page(request, [ratings.leader(place, rating) for place, rating in ranked])


def _club(request: Request, club: models.Club) -> Club:
    me = stored.membership(club, request.user.pk)
    answer = Club(
        id=club.id,
        url=club.url,
        name=club.name,
        about=club.about,
        public=club.public,
        created_at=club.created_at,
        members=stored.members(club).count(),
        member=me is not None,
        organiser=me is not None and me.organiser,
    )
    if answer["organiser"]:
        answer["invite"], answer["invite_url"] = club.invite, stored.invite_url(club)
    return answer


def _member(member: models.Membership) -> Member:
    return Member(username=member.user.username, organiser=member.organiser, joined_at=member.joined_at)


def _announcement(posted: models.Announcement) -> Announcement:
    return Announcement(
        id=posted.pk, author=posted.author.username, text=posted.text, created_at=posted.created_at
    )
