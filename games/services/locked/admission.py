"""Who may sit with whom, and how many tables and invitations an account may have."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import permutations

from django.conf import settings
from django.db.models import Count, Q

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Forbidden, Invalid, Throttled, TooManyTables
from games.models import Notice, Seat, Table
from games.models.blocks import Block
from games.services.locked.change import Change
from rules_engine.phrases import quoted

UNFINISHED = (Table.Status.WAITING, Table.Status.PLAYING)
GUEST_TABLES = 10
DAY = timedelta(days=1)
PEOPLE_INVITED_A_DAY = 100
# The most invitation mails that one person gets in a day. It applies separately to each account that they
# have played with, and to all strangers together.
INVITATION_MAILS_A_DAY = 20


def objection(table: Table, user: User, asker: User | None = None) -> str | None:
    """Why this account cannot sit with the others at this table, or None if it can.

    The message is written for `asker`, who by default is the account itself. It mentions a block only if the
    asker made it.
    """
    others = [seat.user for seat in table.all_seats if seat.user and seat.user != user]
    if table.rated and user.is_guest:
        return "Guests cannot play rated games."
    person = user.person_id
    if table.rated and any(other.person_id == person for other in others):
        return "A bot account cannot share a rated table with its owner or their other bots."
    blocks = [(by, blocked) for by, blocked in _blocks_among([user, *others]) if user in (by, blocked)]
    for by, blocked in blocks:
        if by == (asker or user):
            return f"You have blocked {blocked.username}, so you cannot sit at one table."
    return f"{user.username} cannot sit at this table." if blocks else None


def unwelcome_seat(table: Table) -> Seat | None:
    """A seat at a waiting table that must be given up, because of a suspension or a block."""
    people = [seat.user for seat in table.all_seats if seat.user]
    for user in _closed(people):
        return table.seat_of(user.pk)
    for by, blocked in _blocks_among(people):
        # If the host made the block, the blocked person loses their seat. Otherwise the blocker does.
        return table.seat_of(blocked.pk if by.pk == table.creator_id else by.pk)
    return None


def _blocks_among(people: Sequence[User]) -> Iterator[tuple[User, User]]:
    """Each (blocker, blocked) pair. A block by or of an owner also applies to their bot accounts."""
    if len(people) < 2:
        return
    ids = _with_owners(people)
    for by, blocked in Block.objects.filter(by__in=ids, blocked__in=ids).values_list("by", "blocked"):
        for one, other in permutations(people, 2):
            if by in (one.pk, one.owner_id) and blocked in (other.pk, other.owner_id):
                yield one, other


def _with_owners(people: Iterable[User]) -> set[int]:
    return {pk for user in people for pk in (user.pk, user.owner_id) if pk}


def _closed(people: Sequence[User]) -> list[User]:
    """Those who are suspended, retired or deleted, or whose owner is."""
    active = set(
        User.objects.filter(pk__in=_with_owners(people), is_active=True).values_list("pk", flat=True)
    )
    return [user for user in people if not _with_owners([user]) <= active]


def lock_account(user: User) -> None:
    """Locks the account, so that two requests cannot both pass its table limit or use the same key."""
    lock_accounts(user.pk)


def lock_and_find_closed(people: Sequence[User]) -> list[User]:
    """Locks people who are about to be seated, and returns those whose account is closed."""
    lock_accounts(*_with_owners(people))
    return _closed(people)


def lock_newcomers(table: Table, asker: User, invited: Sequence[User] = ()) -> None:
    """Locks the asker and those they invite, then checks again that none is blocked or closed.

    A later block, suspension or deletion waits for this transaction, and so finds the new seats.
    """
    for user in lock_and_find_closed([asker, *invited]):
        if user == asker:
            raise Forbidden("Your account is closed.")
        raise Invalid("seats", f"Nobody here is called {quoted(user.username)}.")
    for user in invited:
        if reason := objection(table, user, asker):
            raise Invalid("seats", reason)


def require_room(user: User) -> None:
    limit = min(settings.KINGPOST_MAX_TABLES, GUEST_TABLES) if user.is_guest else settings.KINGPOST_MAX_TABLES
    held = Seat.objects.filter(user=user, status=Seat.Status.TAKEN, left="", table__status__in=UNFINISHED)
    # A person has at most one daily table a day, and nobody waits at it.
    if held.filter(table__day=None).count() >= limit:
        raise TooManyTables(f"You can be at {limit} unfinished tables at most. Finish or leave one.")


def announce_invitations(change: Change, seats: list[Seat]) -> None:
    """Tells whoever is invited to these seats, within limits that keep the site from mailing in bulk."""
    invited = [seat for seat in seats if seat.status == Seat.Status.INVITED]
    host = change.table.creator
    if not invited or host is None:
        return
    recent = Notice.objects.filter(kind=Notice.Kind.INVITED, created_at__gt=change.now - DAY)
    # A person's bot accounts share their limits.
    person = host.person_id
    theirs = recent.filter(table__creator__in=User.objects.filter(Q(pk=person) | Q(owner=person)))
    sent_to = dict(theirs.values_list("user").annotate(Count("pk")).order_by())
    if len(sent_to.keys() | {seat.user_id for seat in invited}) > PEOPLE_INVITED_A_DAY:
        detail = f"You can invite {PEOPLE_INVITED_A_DAY} different people a day. Send a link instead."
        raise Throttled(detail, retry_after=3600)
    played = Seat.objects.filter(table__seats__user=host, table__started_at__isnull=False)
    for seat in invited:
        is_known = played.filter(user=seat.user_id).exists()
        sent = (theirs if is_known else recent).filter(user=seat.user_id).count()
        change.tell(seat, Notice.Kind.INVITED, mail=sent < INVITATION_MAILS_A_DAY)


def announce_leaving(change: Change, seat: Seat) -> None:
    """Tells the host. Someone who keeps joining and leaving causes only a few mails a day."""
    table = change.table
    if host := table.seat_of(table.creator_id):
        recent = table.notices.filter(kind=Notice.Kind.DECLINED, created_at__gt=change.now - DAY)
        change.tell(host, Notice.Kind.DECLINED, from_seat=seat, mail=recent.count() < table.players)


def vacate(seat: Seat) -> None:
    """Makes a seat at a waiting table open again."""
    seat.user, seat.bot, seat.status, seat.entropy = None, "", Seat.Status.OPEN, ""
    seat.chat_read = 0


def merge_seats(guest_seat: Seat, own_seat: Seat) -> None:
    """A guest has logged in to an account that also has a seat here. Takes that seat and opens the other."""
    own_seat.status, own_seat.entropy = Seat.Status.TAKEN, own_seat.entropy or guest_seat.entropy
    vacate(guest_seat)


def announce_removal(change: Change, seat: Seat) -> None:
    """Tells someone who is put out of a seat that they took. It never says why, which could show a block."""
    if seat.status == Seat.Status.TAKEN:
        change.tell(seat, Notice.Kind.REMOVED)
