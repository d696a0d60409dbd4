"""Who may sit with whom, and how many tables and invitations an account may have."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Q

from accounts.models import User
from games.models import Notice, Seat, Table
from games.models.blocks import Block
from games.refusals import Throttled, TooManyTables
from games.services.change import Change

UNFINISHED = (Table.Status.WAITING, Table.Status.PLAYING)
GUEST_TABLES = 10
DAY = timedelta(days=1)
PEOPLE_INVITED_A_DAY = 100
INVITATION_MAILS_A_DAY = 20


def objection(table: Table, user: User) -> str | None:
    """Why this account cannot sit with the others at this table, if it cannot."""
    others = [seat.user for seat in table.all_seats if seat.user and seat.user != user]
    if table.rated and user.is_guest:
        return "Guests cannot play rated games."
    person = user.owner_id or user.pk
    if table.rated and any((other.owner_id or other.pk) == person for other in others):
        return "A bot account cannot share a rated table with its owner or their other bots."
    # An owner answers for their bots, so a block reaches them too.
    mine = {user.pk, person}
    theirs = {pk for other in others for pk in (other.pk, other.owner_id) if pk}
    either_way = Q(by__in=mine, blocked__in=theirs) | Q(by__in=theirs, blocked__in=mine)
    if others and Block.objects.filter(either_way).exists():
        return f"{user.username} cannot sit at this table."
    return None


def lock_account(user: User) -> None:
    """Stops two requests from both taking the account's last place, or both using one key."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists()


def require_room(user: User) -> None:
    limit = min(settings.KINGPOST_MAX_TABLES, GUEST_TABLES) if user.is_guest else settings.KINGPOST_MAX_TABLES
    held = Seat.objects.filter(user=user, status=Seat.Status.TAKEN, left="", table__status__in=UNFINISHED)
    if held.count() >= limit:
        raise TooManyTables(f"You can be at {limit} unfinished tables at most. Finish or leave one.")


def announce_invitations(change: Change, seats: list[Seat]) -> None:
    """Tells whoever is invited to these seats, within limits that keep the site from mailing in bulk."""
    invited = [seat for seat in seats if seat.status == Seat.Status.INVITED]
    if not invited:
        return
    recent = Notice.objects.filter(
        kind=Notice.Kind.INVITED, table__creator=change.table.creator_id, created_at__gt=change.now - DAY
    )
    sent_to = dict(recent.values_list("user").annotate(Count("pk")).order_by())
    if len(sent_to.keys() | {seat.user_id for seat in invited}) > PEOPLE_INVITED_A_DAY:
        detail = f"You can invite {PEOPLE_INVITED_A_DAY} different people a day. Send a link instead."
        raise Throttled(detail, retry_after=3600)
    for seat in invited:
        change.tell(
            seat, Notice.Kind.INVITED, mail=sent_to.get(seat.user_id or 0, 0) < INVITATION_MAILS_A_DAY
        )
