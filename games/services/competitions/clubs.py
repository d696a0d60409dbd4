"""Starting, changing and closing a club, and opening its tables. `members` has who belongs to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain import written
from games.domain.refusals import Forbidden, WrongStatus
from games.models import Table
from games.models.clubs import LONGEST_NAME, LONGEST_TEXT, Club, HostedTable, Membership
from games.models.tables import new_code
from games.models.tournaments import Tournament
from games.services.opening import lobby
from games.services.opening.plans import TablePlan
from games.store import clubs

MOST_JOINED = 30
MOST_ORGANISED = 10
# The same name from the same person within this time is taken for a repeated request.
REPEAT_WITHIN = timedelta(minutes=10)


def create(user: User, name: str, about: str = "", public: bool = False) -> Club:
    """Starts a club that the user organises."""
    name, about, now = _name(name), _about(about), timezone.now()
    with transaction.atomic():
        lock_newcomer(user)
        organised = Club.objects.filter(memberships__user=user, memberships__organiser=True)
        recent = organised.filter(created_at__gt=now - REPEAT_WITHIN)
        if same := recent.filter(name=name, about=about, public=public).first():
            return same
        if organised.count() >= MOST_ORGANISED:
            raise WrongStatus(f"You organise {MOST_ORGANISED} clubs, so you cannot start another.")
        require_room(user)
        club = Club.objects.create(name=name, about=about, public=public, created_at=now)
        Membership.objects.create(club=club, user=user, organiser=True, joined_at=now)
    return club


def edit(
    club_id: str, user: User, name: str | None = None, about: str | None = None, public: bool | None = None
) -> Club:
    """Changes what is given."""
    with organising(club_id, user) as club:
        club.name = club.name if name is None else _name(name)
        club.about = club.about if about is None else _about(about)
        club.public = club.public if public is None else public
        club.save()
    return club


def replace_link(club_id: str, user: User) -> Club:
    with organising(club_id, user) as club:
        club.invite = new_code()
        club.save()
    return club


def close(club_id: str, user: User) -> None:
    """Deletes the club with its ladders and finished tournaments. Its tables play on."""
    with organising(club_id, user) as club:
        if has_running_tournament(club):
            raise WrongStatus(
                "A tournament of this club is being played. Let it end first, "
                "or cancel it and let its running games end."
            )
        club.delete()


def open_table(club_id: str, user: User, plan: TablePlan) -> Table:
    """Opens a table whose seats any member may take, and which they may all watch."""
    with transaction.atomic():
        clubs.require_member(clubs.find(club_id), user.pk)
        began = timezone.now()
        table = lobby.open_table(user, plan)
        # An old key gives an old table, whose players never agreed to be watched or ruled on by this club.
        if table.created_at >= began:
            club = clubs.find(club_id, lock=True)
            HostedTable.objects.get_or_create({"club": club, "kind": HostedTable.Kind.CLUB}, table=table)
    return table


def has_running_tournament(club: Club) -> bool:
    # A cancelled round of duplicate is still watched, because its deals must be opened.
    closed_deals = Q(fixtures__deal__isnull=False, fixtures__deal__opens_at=None)
    running = Q(status=Tournament.Status.PLAYING) | Q(fixtures__watched=True) | closed_deals
    return Tournament.objects.filter(running, club=club).exists()


@contextmanager
def organising(club_id: str, user: User) -> Iterator[Club]:
    """A transaction that holds the club, for one of its organisers."""
    with transaction.atomic():
        club = clubs.find(club_id, lock=True)
        clubs.require_organiser(club, user.pk)
        yield club


def lock_newcomer(user: User) -> None:
    """Locks someone who is about to join a club, so that a deletion cannot miss the membership."""
    if user.is_guest:
        raise Forbidden("Clubs are for people with an account. Sign up first.")
    if not lock_accounts(user.pk):
        raise Forbidden("Your account is closed.")


def require_room(user: User) -> None:
    if Membership.objects.filter(user=user).count() >= MOST_JOINED:
        raise WrongStatus(f"You can be in {MOST_JOINED} clubs at most. Leave one first.")


def _name(text: str) -> str:
    return written.line("name", text, LONGEST_NAME, "Give the club a name.")


def _about(text: str) -> str:
    return written.paragraphs("about", text, LONGEST_TEXT)
