"""Joining and leaving a club, and who organises it. A club with members always has an organiser."""

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.domain.refusals import Forbidden, Invalid, NotFound, Refusal, WrongStatus
from games.models.clubs import Club, Exclusion, Membership
from games.services.competitions.clubs import (
    has_running_tournament,
    lock_newcomer,
    organising,
    require_room,
)
from games.store import clubs

MOST_MEMBERS = 500


def join(club_id: str, user: User, invite: str = "") -> Club:
    """A public club needs no `invite`. Joining twice changes nothing."""
    with transaction.atomic():
        lock_newcomer(user)
        club = clubs.find(club_id, lock=True)
        if clubs.require_visible(club, user.pk, invite) is None:
            require_joinable(club, user)
            Membership.objects.create(club=club, user=user, joined_at=timezone.now())
            _find_organiser(club)
    return club


def require_joinable(club: Club, user: User | None) -> None:
    """Pages ask this before they offer to join. `user` is None for someone who has yet to sign up."""
    if user and club.exclusions.filter(user__in=[user.pk, user.person_id]).exists():
        raise Forbidden("An organiser removed you from this club. Ask them to let you back in.")
    if club.memberships.count() >= MOST_MEMBERS:
        raise WrongStatus(f"This club is full: it has {MOST_MEMBERS} members.")
    if user:
        require_room(user)


def leave(club_id: str, user: User) -> None:
    """Also leaves its ladders. Games that have begun play on."""
    with transaction.atomic():
        club = clubs.find(club_id, lock=True)
        if member := clubs.require_visible(club, user.pk):
            member.delete()
            _find_organiser(club)
            _delete_if_empty(club)


def close_if_deserted(tournament_id: str) -> None:
    """Deletes a club whose last member left while this tournament was still being played."""
    for club_id in Club.objects.filter(tournaments=tournament_id, memberships=None).values_list(
        "pk", flat=True
    ):
        with transaction.atomic():
            _delete_if_empty(clubs.find(club_id, lock=True))


def leave_all(user: User) -> None:
    """For an account that is being deleted or retired."""
    with transaction.atomic():
        mine = Club.objects.filter(memberships__user=user).select_for_update(no_key=True, of=["self"])
        for club in mine.order_by("pk"):
            leave(club.pk, user)


def replace_suspended(user: User) -> None:
    """Finds an organiser for each club that a suspension has left with none who can act."""
    for club_id in list(user.memberships.filter(organiser=True).values_list("club", flat=True)):
        with transaction.atomic():
            for club in Club.objects.select_for_update(no_key=True).filter(pk=club_id):
                _find_organiser(club)


def successor(club: Club, user: User | None = None) -> Membership | None:
    """Who would become an organiser if `user` left: the longest-standing person, if no organiser is left."""
    others = clubs.members(club).exclude(user=user)
    if others.filter(organiser=True).exists():
        return None
    return others.order_by(F("user__owner").asc(nulls_first=True), "joined_at", "pk").first()


def set_organiser(club_id: str, user: User, name: str, organiser: bool) -> Membership:
    with organising(club_id, user) as club:
        member = _named(club, name)
        if not organiser and not clubs.members(club).filter(organiser=True).exclude(pk=member.pk).exists():
            raise WrongStatus("A club needs an organiser. Appoint another one first.")
        member.organiser = organiser
        member.save()
    return member


def remove(club_id: str, user: User, name: str) -> None:
    """Puts a member out until an organiser calls `readmit`. A repeat changes nothing."""
    with organising(club_id, user) as club:
        if club.exclusions.filter(user=User.objects.named(name)).exists():
            return
        member = _named(club, name)
        if member.user_id == user.pk:
            raise Invalid("username", "You cannot remove yourself. Leave the club instead.")
        member.delete()
        Exclusion.objects.create(club=club, user=member.user, created_at=timezone.now())


def readmit(club_id: str, user: User, name: str) -> None:
    """Lets someone who was removed join again."""
    with organising(club_id, user) as club:
        club.exclusions.filter(user=User.objects.named(name)).delete()


def admits_newcomers(club: Club) -> bool:
    """Whether its link lets people sign up where that is by invitation.

    If members may invite nobody, only a club that an operator organises does.
    """
    organisers = clubs.members(club).filter(organiser=True)
    return (organisers if settings.KINGPOST_SIGNUP_LINKS else organisers.filter(user__is_staff=True)).exists()


def signup_pass(club: Club) -> str:
    return f"{club.pk} {club.invite}"


def honour_pass(token: str, user: User | None) -> bool:
    """Whether a `signup_pass` still admits a newcomer. Given their new account, it makes them a member."""
    club_id, _, invite = token.partition(" ")
    try:
        club = clubs.find(club_id)
        require_joinable(club, None)
        valid = clubs.invite_matches(club, invite) and admits_newcomers(club)
        if valid and user:
            join(club_id, user, invite)
    except Refusal:
        return False
    return valid


def _named(club: Club, name: str) -> Membership:
    if member := clubs.members(club).filter(user=User.objects.named(name)).first():
        return member
    raise NotFound("The club has no member of that name.")


def _delete_if_empty(club: Club) -> None:
    if not club.memberships.exists() and not has_running_tournament(club):
        club.delete()


def _find_organiser(club: Club) -> None:
    if member := successor(club):
        member.organiser = True
        member.save()
