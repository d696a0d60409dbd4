"""What an organiser or the operator can do at a table. Each act has a reason, and no move is taken back.

The acts do not check who `by` is. Pages and the API call `require_organiser` first.
"""

from datetime import timedelta
from typing import Any

from accounts.models import User
from games.domain import pauses, written
from games.domain.refusals import Forbidden, Invalid, Throttled, WrongStatus
from games.domain.table_events import (
    TableEvent,
    TablePaused,
    TableResumed,
    TableSeatSubstituted,
    TableTimeGranted,
    TableVoided,
)
from games.models import Notice, Seat, Table
from games.models.clubs import HostedTable
from games.models.rulings import LONGEST_REASON, Ruling
from games.models.tables import VOIDED
from games.models.tournaments import Fixture
from games.services.competitions import ladder_results, substitutes
from games.services.competitions.clubs import REPEAT_WITHIN
from games.services.locked import autoplay, deadlines, log, pausing, turns, unrating
from games.services.locked.change import Change, changing
from games.store import lookup, organisers
from rules_engine.phrases import quoted

Kind = Ruling.Kind
MOST_HOURS_GIVEN = 14 * 24
# A gift may not leave a seat with more than this, unless its turn began with more.
MOST_TIME_LEFT = timedelta(days=60)
# By one person at one table. Each ruling is mailed to its players, and a block does not stop that.
MOST_A_DAY = 10


def require_organiser(table_id: str, user: User, kind: str = "") -> Table:
    """Refuses anyone who may not make this kind of ruling here. The operator may void any table."""
    if kind == Kind.VOID and user.is_staff:
        return lookup.table(table_id)
    table = lookup.visible_table(table_id, user.pk)
    if not organisers.organises(user.pk, table.id):
        raise Forbidden("Only an organiser of this table can do that.")
    if kind in (Kind.VOID, Kind.SUBSTITUTE) and is_own_rated_game(table, user):
        raise Forbidden("You play in this rated game, so another organiser must decide that.")
    if kind == Kind.SUBSTITUTE and not HostedTable.objects.filter(table=table, club__isnull=False).exists():
        # Outside a club, nobody has agreed to be seated by this organiser.
        raise Forbidden("Ask for a substitute on the tournament's page, so that they can agree first.")
    return table


def is_own_rated_game(table: Table, user: User) -> bool:
    return table.rated and substitutes.has_sat_at(table, user)


def named_substitute(name: str) -> User:
    if user := User.objects.named(name):
        return user
    raise Invalid(substitutes.FIELD, f"Nobody here is called {quoted(name)}.")


def pause(table_id: str, by: User | None, reason: str, days: int) -> Table:
    """Stops the clocks from now, in place of any present pause. It ends by itself."""
    with changing(table_id) as change:
        reason = checked_reason(reason)
        pausing.require_clock(change)
        if not 1 <= days <= pauses.LONGEST_DAYS:
            raise Invalid("days", f"A pause lasts from 1 to {pauses.LONGEST_DAYS} days.")
        seconds = days * 24 * 3600
        if not _is_repeat(change, Kind.PAUSE, by, reason, seconds=seconds):
            _require_within_limits(change, by, seconds)
            pausing.start(change, timedelta(days=days), by_organiser=True)
            event = TablePaused(seconds, reason, by_organiser=True)
            _record(change, Kind.PAUSE, by, reason, event, seconds=seconds)
    return change.table


def resume(table_id: str, by: User | None, reason: str) -> Table:
    """Ends any pause. If there is none, it changes nothing."""
    with changing(table_id) as change:
        reason = checked_reason(reason)
        pausing.require_clock(change)
        if pausing.can_end(change.table, change.now):
            wait = round(pausing.end(change).total_seconds())
            _record(change, Kind.RESUME, by, reason, TableResumed(None, wait, reason))
    return change.table


def give_time(table_id: str, by: User | None, reason: str, number: int, hours: int) -> Table:
    with changing(table_id) as change:
        reason = checked_reason(reason)
        pausing.require_clock(change)
        seat = _seat(change, number)
        if not 1 <= hours <= MOST_HOURS_GIVEN:
            raise Invalid("hours", f"You can give from 1 to {MOST_HOURS_GIVEN} hours at a time.")
        gift: dict[str, Any] = {"seat": number, "seconds": hours * 3600}
        if _is_repeat(change, Kind.TIME, by, reason, **gift):
            return change.table
        if seat.deadline is None:
            raise WrongStatus(f"The table is not waiting for {seat.name}.")
        _require_within_limits(change, by, hours * 3600)
        deadlines.catch_up(change)
        now = turns.read_at(seat, change.now, change.down_since)
        left = turns.time_left(seat, now) + timedelta(hours=hours)
        if left > max(MOST_TIME_LEFT, seat.allowance or MOST_TIME_LEFT):
            raise WrongStatus(f"{seat.name} has plenty of time already.")
        seat.deadline = turns.pauses_of(seat).after(now, left)
        turns.schedule_check(change, seat)
        _record(change, Kind.TIME, by, reason, TableTimeGranted(number, hours * 3600, reason), **gift)
    return change.table


def substitute(table_id: str, by: User | None, reason: str, number: int, incoming: User | None) -> Table:
    """Gives a seat to another person for good or, with None, to a bot. A repeat changes nothing."""
    with changing(table_id) as change:
        reason = checked_reason(reason)
        change.require(Table.Status.PLAYING)
        seat = _seat(change, number)
        if seat.user == incoming if incoming else seat.bot:
            return change.table
        substitutes.require_allowed(change.table, seat, incoming, by)
        if incoming:
            _require_within_limits(change, by)
        outgoing = seat.user
        change.tell(seat, Notice.Kind.REMOVED)
        substitutes.hand_over(seat, incoming)
        event = TableSeatSubstituted(number, reason)
        _record(change, Kind.SUBSTITUTE, by, reason, event, seat=number, outgoing=outgoing, incoming=incoming)
        change.table.pause_offer = None
        turns.start_turn(change, seat)
        autoplay.open_new_turns(change)
        log.close_if_deserted(change)
    return change.table


def void(table_id: str, by: User | None, reason: str) -> Table:
    """Makes a table count for nothing, ending it if need be. A repeat changes nothing."""
    with changing(table_id) as change:
        table, reason = change.table, checked_reason(reason)
        if table.voided_at or table.status == Table.Status.CANCELLED:
            return table
        table.voided_at = change.now
        if table.status == Table.Status.WAITING:
            _cancel(change)
            Ruling.objects.create(table=table, kind=Kind.VOID, by=by, reason=reason, created_at=change.now)
            return table
        running = table.status == Table.Status.PLAYING
        # A running table's players are told that the game is over, and need no second notice.
        _record(change, Kind.VOID, by, reason, TableVoided(reason), tell=not running)
        if running:
            log.call_off(change, None)
        unrating.take_back(change)
        ladder_results.take_back(table)
        # A tournament reads the result again.
        Fixture.objects.filter(table=table).update(watched=True)
    return change.table


def _cancel(change: Change) -> None:
    table = change.table
    table.status, table.ending = Table.Status.CANCELLED, VOIDED
    table.finished_at, table.expires_at = change.now, None
    for seat in change.seats:
        change.tell(seat, Notice.Kind.CANCELLED, mail=seat.status == Seat.Status.TAKEN)


def checked_reason(reason: str) -> str:
    return written.line("reason", reason, LONGEST_REASON, "Give a reason. The players will see it.")


def _seat(change: Change, number: int) -> Seat:
    if not 0 <= number < change.table.players:
        raise Invalid("seat", "This table has no such seat.")
    return change.seats[number]


def _require_within_limits(change: Change, by: User | None, seconds: int = 0) -> None:
    """`seconds` is the time that the ruling would add to a clock."""
    if by is None:
        return
    theirs = change.table.rulings.filter(by__in=substitutes.accounts_of(by))
    if theirs.filter(created_at__gt=change.now - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Throttled(f"You can make {MOST_A_DAY} rulings a day at one table.", retry_after=3600)
    if seconds and substitutes.has_sat_at(change.table, by):
        # Otherwise an organiser who was losing could keep the game from ever ending.
        granted = sum(theirs.values_list("seconds", flat=True))
        if timedelta(seconds=granted + seconds) > timedelta(days=pauses.OWN_TABLE_DAYS):
            raise Forbidden(
                "You play in this game, so your pauses and gifts of time can come to "
                f"{pauses.OWN_TABLE_DAYS} days at most. Another organiser can grant more."
            )


def _is_repeat(change: Change, kind: Kind, by: User | None, reason: str, **details: int) -> bool:
    """Whether the table's last ruling was this same one, made moments ago."""
    last = change.table.rulings.order_by("pk").last()
    since = change.now - REPEAT_WITHIN
    same = {"kind": kind, "by_id": by and by.pk, "reason": reason, **details}
    return last is not None and last.created_at > since and same.items() <= vars(last).items()


def _record(
    change: Change,
    kind: Kind,
    by: User | None,
    reason: str,
    event: TableEvent,
    tell: bool = True,
    **details: Any,
) -> None:
    Ruling.objects.create(
        table=change.table, kind=kind, by=by, reason=reason, created_at=change.now, **details
    )
    log.note(change, event)
    for seat in change.seats:
        if tell and seat.user != by:
            arrives = kind == Kind.SUBSTITUTE and seat.number == details["seat"]
            change.tell(seat, Notice.Kind.RULING, detail="seated" if arrives else kind.value)
