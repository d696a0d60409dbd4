"""What a club's organisers tell all its members."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain import written
from games.domain.refusals import Throttled
from games.models import Notice
from games.models.blocks import Block
from games.models.clubs import LONGEST_TEXT, Announcement
from games.services.competitions.clubs import REPEAT_WITHIN, organising
from games.store import clubs
from games.work import pubsub

MOST_A_DAY = 5
DAY = timedelta(days=1)


@transaction.atomic
def announce(club_id: str, user: User, text: str) -> Announcement:
    """Posts it on the club's page, and tells each member who has not blocked its author."""
    club = clubs.find(club_id)
    clubs.require_organiser(club, user.pk)
    # Before the club, as a deletion locks them. Their notices would otherwise deadlock with one.
    readers = lock_accounts(*clubs.people(club).values_list("pk", flat=True))
    with organising(club_id, user) as club:
        text = written.paragraphs("text", text, LONGEST_TEXT, "Write the announcement first.")
        now = timezone.now()
        today = club.announcements.filter(created_at__gt=now - DAY)
        if same := today.filter(author=user, text=text, created_at__gt=now - REPEAT_WITHIN).first():
            return same
        if today.count() >= MOST_A_DAY:
            raise Throttled(f"A club can make {MOST_A_DAY} announcements a day.", retry_after=3600)
        announcement = Announcement.objects.create(club=club, author=user, text=text, created_at=now)
        blockers = Block.objects.filter(blocked__in=[user.pk, user.person_id]).values("by")
        told = list(clubs.people(club).filter(pk__in=readers - {user.pk}).exclude(pk__in=blockers))
        kind, detail = Notice.Kind.ANNOUNCEMENT, str(announcement.pk)
        # The sweep sends the mail, so that a large club does not keep the request waiting.
        Notice.objects.bulk_create(
            Notice(user=member, kind=kind, detail=detail, created_at=now, mail_due_at=now) for member in told
        )
        transaction.on_commit(partial(pubsub.announce, *(f"user:{member.pk}" for member in told)))
    return announcement


def take_down(club_id: str, user: User, announcement_id: int) -> None:
    """Removes it from the page. Mail that is still waiting is not sent."""
    with organising(club_id, user) as club:
        club.announcements.filter(pk=announcement_id).update(text="")
