"""Pausing a table's clocks by agreement. Everyone still playing must agree, and any of them can end it."""

from dataclasses import replace
from datetime import timedelta

from accounts.models import User
from games.domain import pauses, written
from games.domain.pauses import Offer
from games.domain.refusals import Forbidden, Invalid, WrongStatus
from games.domain.table_events import TablePaused, TableResumed
from games.models import Notice, Seat, Table
from games.models.rulings import LONGEST_REASON, Ruling
from games.services.locked import log, pausing
from games.services.locked.change import Change, changing
from games.store import organisers
from rules_engine.phrases import counted

DAY = timedelta(days=1)
# Someone who keeps asking and withdrawing causes only this many mails a day to each player.
MAILS_A_DAY = 4


def days_left(table: Table) -> int:
    """How long the players may still pause this table for. Rounded, so that a short pause costs no day."""
    most = pauses.AGREED_DAYS_IN_COMPETITION if organisers.is_competitive(table.id) else pauses.AGREED_DAYS
    return max((most * DAY - table.pause_spent + DAY / 24) // DAY, 0)


def agree(table_id: str, user: User, days: int, reason: str = "") -> Table:
    """Asks for a pause of this many days, or agrees to one of that length. A repeat changes nothing."""
    with changing(table_id) as change:
        table, seat = change.table, change.seat_played_by(user)
        pausing.require_clock(change)
        if table.is_paused(change.now):
            if table.paused_by_organiser:
                raise WrongStatus("An organiser has already paused this table.")
            return table
        offer = pauses.open_offer(table.pause_offer, change.now)
        if offer is None or offer.days != days:
            offer = _new_offer(change, days, reason)
        if seat.number not in offer.agreed:
            offer = replace(offer, agreed=(*offer.agreed, seat.number))
        if all(other.number in offer.agreed for other in deciding(table)):
            pausing.start(change, days * DAY, by_organiser=False)
            seconds = days * 24 * 3600
            log.note(change, TablePaused(seconds, offer.reason, by_organiser=False))
            asker = change.seats[offer.agreed[0]].user
            table.rulings.create(
                kind=Ruling.Kind.PAUSE, by=asker, reason=offer.reason, created_at=change.now, seconds=seconds
            )
            _tell_others(change, seat, Notice.Kind.RULING, "agreed")
        elif table.pause_offer != offer.stored():
            table.pause_offer = offer.stored()
            if len(offer.agreed) == 1:
                _tell_others(change, seat, Notice.Kind.PAUSE_ASKED)
    return change.table


def end(table_id: str, user: User) -> Table:
    """Declines or withdraws the request for a pause, or ends the one that was agreed."""
    with changing(table_id) as change:
        table, seat = change.table, change.seat_played_by(user)
        table.pause_offer = None
        if table.is_paused(change.now) and table.paused_by_organiser:
            raise Forbidden("An organiser paused this table, so only an organiser can end the pause early.")
        if pausing.can_end(table, change.now):
            wait = pausing.end(change)
            log.note(change, TableResumed(seat.number, round(wait.total_seconds())))
            table.rulings.create(kind=Ruling.Kind.RESUME, by=user, created_at=change.now)
            _tell_others(change, seat, Notice.Kind.RULING, "resume", always_mail=True)
    return change.table


def deciding(table: Table) -> list[Seat]:
    """The seats whose agreement a pause needs."""
    return [seat for seat in table.all_seats if seat.has_person]


def _new_offer(change: Change, days: int, reason: str) -> Offer:
    most = days_left(change.table)
    if not most:
        raise WrongStatus("This table has used up the time for which its players can pause it.")
    if not 1 <= days <= most:
        raise Invalid("days", f"You can pause this table for up to {counted(most, 'day')}.")
    reason = written.line("reason", reason, LONGEST_REASON, "Say why you would like a pause.")
    return Offer(days, reason, (), change.now)


def _tell_others(
    change: Change, seat: Seat, kind: Notice.Kind, detail: str = "", always_mail: bool = False
) -> None:
    recent = change.table.notices.filter(kind=kind, created_at__gt=change.now - DAY)
    # That the clocks run again must reach even a player who has blocked the sender.
    sender = None if always_mail else seat
    for other in deciding(change.table):
        if other is not seat:
            mail = always_mail or recent.filter(user=other.user_id).count() < MAILS_A_DAY
            change.tell(other, kind, from_seat=sender, mail=mail, detail=detail)
