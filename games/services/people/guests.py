"""A guest's tables: starting one against bots, taking them to an account, and expiry."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from accounts.guests import KEPT_UNUSED
from accounts.locks import lock_accounts
from accounts.models import GuestPass, User
from games.models import Notice, Seat, Table
from games.models.blocks import Block
from games.models.reports import Report
from games.services.locked import admission
from games.services.locked.change import changing
from games.services.opening import lobby
from games.services.opening.plans import SeatPlan, TablePlan
from games.services.people import deletion
from rules_engine import bots
from rules_engine.protocol import AnyGame

FIRST_OPPONENT = "easy"


def open_quick_table(user: User, game: AnyGame) -> Table:
    """A game against bots, with no clock. Asking again gives the same table until it has been used."""
    level = FIRST_OPPONENT if FIRST_OPPONENT in bots.levels(game) else "random"
    players = max(game.seat_counts) if _has_partners(game) else min(game.seat_counts)
    used = user.seats.filter(Q(last_move_step__gt=0) | Q(table__finished_at__isnull=False))
    plan = TablePlan(
        game=game.slug,
        seats=[SeatPlan(user=user.username), *[SeatPlan(bot=level)] * (players - 1)],
        options={option.name: option.recommended for option in game.options if option.recommended},
        clock=None,
        seating=Table.Seating.LISTED,
        key=f"bots {game.slug} {used.filter(table__slug=game.slug).count()}",
    )
    return lobby.open_table(user, plan)


def _has_partners(game: AnyGame) -> bool:
    return any(len(side) > 1 for side in game.sides(max(game.seat_counts)))


def merge_guest(guest: User, account: User) -> list[bool]:
    """Moves a guest's seats to the account that they logged in to. Returns whether each was moved."""
    # Blocks and reports move to the account too, so that a guest cannot escape them by logging in.
    theirs = Block.objects.filter(Q(by=guest) | Q(blocked=guest)).exclude(by=account).exclude(blocked=account)
    Block.objects.bulk_create(
        [
            Block(by=account, blocked_id=blocked) if by == guest.pk else Block(by_id=by, blocked=account)
            for by, blocked in theirs.values_list("by", "blocked")
        ],
        ignore_conflicts=True,
    )
    Report.objects.filter(about=guest).update(about=account)
    Report.objects.filter(by=guest).update(by=account)
    table_ids = guest.seats.exclude(table__status=Table.Status.CANCELLED).values_list("table", flat=True)
    return [_transfer_seat(table_id, guest, account) for table_id in list(table_ids)]


def _transfer_seat(table_id: str, guest: User, account: User) -> bool:
    with changing(table_id) as change:
        table = change.table
        seat, own = table.seat_of(guest.pk), table.seat_of(account.pk)
        if seat is None or not lock_accounts(account.pk) or (own and table.status != Table.Status.WAITING):
            return False
        if table.creator_id == guest.pk:
            table.creator_id, table.opening_key = account.pk, ""
        guest.chat_lines.filter(table=table).update(author=account)
        if own:
            admission.merge_seats(seat, own)
            return True
        seat.user = account
        guest.notes.filter(table=table).update(user=account)
        if seat.deadline:
            # The account may be on vacation.
            seat.clock_due_at = change.now
        if seat.awaits_person and not seat.plays_itself:
            change.tell(seat, Notice.Kind.YOUR_TURN, mail=False)
    if table.status != Table.Status.WAITING:
        return True
    # There may be a block between the account and someone here. It applies only before the game starts.
    lobby.remove_unwelcome(table_id)
    return account.seats.filter(table=table_id).exists()


def expire_if_unused(user_id: int) -> None:
    """Deletes a guest who will not be back, or sets a later date to check again. Their tables stay."""
    # Locked before the guest is read, so that one who signs up at this moment is not removed.
    with deletion.locked_for_deletion(User(pk=user_id)):
        guest = User.objects.filter(pk=user_id, is_guest=True).first()
        if guest is None:
            GuestPass.objects.filter(user=user_id).delete()
            return
        now, its_pass = timezone.now(), guest.guest_pass
        if its_pass.seen_at + KEPT_UNUSED > now or _still_wanted(guest, now):
            GuestPass.objects.filter(user=guest).update(review_at=now + KEPT_UNUSED)
            return
        deletion.delete_account(guest)


def _still_wanted(guest: User, now: datetime) -> bool:
    # A guest last seen before this has lost their session, and so has no way back in.
    locked_out = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    if guest.guest_pass.seen_at > locked_out and guest.seats.filter(last_move_step__gt=0).exists():
        return True
    company = Seat.objects.filter(
        table__seats__user=guest, table__status__in=lobby.UNFINISHED, user__isnull=False, left=""
    )
    return company.exclude(user=guest).exclude(user__guest_pass__seen_at__lte=locked_out).exists()
