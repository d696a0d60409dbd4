"""Finding clubs, and deciding who may look at one."""

import hmac
import re

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from games.domain.refusals import Forbidden, NotFound
from games.models import Table
from games.models.clubs import Announcement, Club, HostedTable, Membership

NO_CLUB = "There is no such club, or it is private."


def find(club_id: str, lock: bool = False) -> Club:
    """One club, with no check of who may see it. Lock it after any table and account."""
    clubs = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    if re.fullmatch(r"[a-z0-9]{1,32}", club_id) and (club := clubs.filter(pk=club_id).first()):
        return club
    raise NotFound(NO_CLUB)


def membership(club: Club, user_id: int | None) -> Membership | None:
    return club.memberships.filter(user=user_id).first() if user_id else None


def require_visible(club: Club, user_id: int | None, invite: str = "") -> Membership | None:
    member = membership(club, user_id)
    if not (member or club.public or invite_matches(club, invite)):
        raise NotFound(NO_CLUB)
    return member


def require_member(club: Club, user_id: int | None) -> Membership:
    if member := require_visible(club, user_id):
        return member
    raise Forbidden("Only the club's members can do that.")


def require_organiser(club: Club, user_id: int | None) -> Membership:
    if (member := require_visible(club, user_id)) and member.organiser:
        return member
    raise Forbidden("Only the club's organisers can do that.")


def invite_matches(club: Club, invite: str) -> bool:
    return hmac.compare_digest(invite.strip().lower().encode(errors="replace"), club.invite.encode())


def invite_url(club: Club) -> str:
    return f"{club.url}join/?invite={club.invite}"


def members(club: Club) -> QuerySet[Membership]:
    """Organisers first. Suspended accounts are left out."""
    active = club.memberships.filter(user__is_active=True).select_related("user")
    return active.order_by("-organiser", Lower("user__username"))


def removed(club: Club) -> list[str]:
    """The names of those whom an organiser put out."""
    excluded = club.exclusions.filter(user__is_active=True).order_by("-pk")
    return list(excluded.values_list("user__username", flat=True))


def people(club: Club) -> QuerySet[User]:
    return User.objects.filter(memberships__club=club, is_active=True)


def of(user_id: int | None) -> QuerySet[Club]:
    mine = Membership.objects.filter(user=user_id).values("club")
    return _counted(Club.objects.filter(pk__in=mine)).order_by(Lower("name"), "pk")


def public() -> QuerySet[Club]:
    """The largest first."""
    return _counted(Club.objects.filter(public=True)).order_by("-size", "pk")


def announcements(club: Club) -> QuerySet[Announcement]:
    """The newest first."""
    return club.announcements.exclude(text="").select_related("author").order_by("-pk")


def tables(club: Club, status: str) -> QuerySet[Table]:
    """The newest first. Fixtures are left to their tournament's page."""
    hosted = Table.objects.filter(hosting__club=club, status=status)
    return hosted.exclude(hosting__kind=HostedTable.Kind.FIXTURE).order_by("-created_at", "id")


def _counted(clubs: QuerySet[Club]) -> QuerySet[Club]:
    return clubs.annotate(size=Count("memberships", filter=Q(memberships__user__is_active=True)))
