"""Checking a table's clock: automatic moves, warnings and timeouts. Only workers call this."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from accounts.models import MailMode
from games.domain import clock
from games.domain.clock import Stage
from games.domain.table_events import TableTimedOut
from games.models import Entry, Notice, Seat, Table
from games.services.locked import abandonment, autoplay, deadlines, game_absence, log, timeouts, turns
from games.services.locked.change import Change, changing, changing_together
from games.services.locked.timeouts import Penalty
from games.store import mail_addresses
from games.work import due_work, enqueue

# How soon to check again when a timeout is waiting for its warning to be mailed.
RECHECK = timedelta(minutes=1)
TIMEOUTS_BEFORE_HOLDING = timeouts.TIMEOUTS_BEFORE_HOLDING
# A worker's timer may go off a little before the instant that it was set for.
TIMER_SLACK = timedelta(milliseconds=250)
WARNINGS = (Notice.Kind.FIRST_WARNING, Notice.Kind.LAST_WARNING, Notice.Kind.LONG_SILENCE)


class Warned(Enum):
    # A warning has been out for long enough, or the person wants none.
    FAIRLY = auto()
    NOT_YET = auto()
    OUT_OF_REACH = auto()


def check_clock(table_id: str) -> None:
    """Plays automatic moves, sends warnings and applies timeouts, whichever are due.

    It locks the table, so a last-second move comes either wholly before a timeout or wholly after it.
    """
    with changing(table_id) as change:
        instants = _check_all([change])
    _time_requested_moves(instants)


def check_together(table_ids: Sequence[str]) -> list[str]:
    """Checks these clocks in one transaction. Returns the tables left to be checked one at a time."""
    try:
        with changing_together(table_ids) as changes:
            instants = _check_all(changes)
    except Exception:
        # Nothing was written. Checking each table alone will show which one fails.
        return list(table_ids)
    _time_requested_moves(instants)
    checked = {change.table.id for change in changes}
    return [table_id for table_id in table_ids if table_id not in checked]


def _time_requested_moves(instants: dict[str, list[datetime]]) -> None:
    for table_id in instants:
        for instant in instants[table_id]:
            enqueue.send(enqueue.PLAY_REQUESTED, table_id, at=instant)


def _check_all(changes: Sequence[Change]) -> dict[str, list[datetime]]:
    """Returns, for each table, the instants at which automatic moves are soon to be played."""
    playing = [c for c in changes if c.table.status == Table.Status.PLAYING and game_absence.follow_game(c)]
    deadlines.catch_up_all(playing)
    return {change.table.id: _check(change) for change in playing}


def _check(change: Change) -> list[datetime]:
    if change.down_since:
        # The heartbeat that ends the outage makes this clock due again.
        return []
    # For a suspension that never reached this table: it was cut short, or made by 0.1.0.
    log.replace_suspended(change)
    for seat in change.seats:
        if autoplay.cannot_wait(change, seat):
            _autoplay(change, seat)
    # Before the warnings, so that one given just now is not taken for an old one.
    _end_long_silences(change)
    awaited = [seat for seat in change.seats if seat.awaits_person]
    for seat in awaited:
        _warn(change, seat)
        turns.schedule_check(change, seat)
    _time_out(change, [s for s in awaited if s.deadline and s.deadline <= change.now and not s.autoplay_at])
    instants = []
    for seat in change.seats:
        if instant := autoplay.imminent(change, seat):
            instants.append(instant)
            # Check again afterwards, in case the task is lost.
            seat.clock_due_at = instant + due_work.LEASE
    return instants


def play_requested_moves(table_id: str) -> None:
    """Plays the automatic moves whose time has come.

    This task is timed separately from the sweep, because moves that always came with a sweep could be
    recognised as automatic.
    """
    with changing(table_id) as change:
        soon = change.now + TIMER_SLACK
        if any(seat.autoplay_at and seat.autoplay_at <= soon for seat in change.seats):
            deadlines.catch_up(change)
        for seat in change.seats:
            if seat.autoplay_at and seat.autoplay_at <= soon:
                _autoplay(change, seat)


def warned(seat: Seat, now: datetime, grace: timedelta) -> Warned:
    if seat.user is None or not mail_addresses.can_be_mailed(seat.user):
        return Warned.OUT_OF_REACH
    if seat.user.mail_mode == MailMode.NONE:
        return Warned.FAIRLY
    notices = Notice.objects.filter(user=seat.user, table=seat.table_id, turn=seat.turn, kind__in=WARNINGS)
    if paused_at := seat.table.paused_at:
        notices = notices.filter(created_at__gte=paused_at)
    fates = list(notices.values_list("mail", "mailed_at"))
    if sent := [at for fate, at in fates if fate == Notice.Mail.SENT and at]:
        return Warned.FAIRLY if min(sent) + grace <= now else Warned.NOT_YET
    return Warned.NOT_YET if any(fate == Notice.Mail.PENDING for fate, _ in fates) else Warned.OUT_OF_REACH


def _autoplay(change: Change, seat: Seat) -> None:
    # The account's setting may have changed while the move waited.
    autoplay.follow_request(change, seat)
    if move := autoplay.requested_move(change, seat):
        # Reset as for a manual move. Otherwise the next timeout's penalty would reveal that this one was
        # automatic.
        seat.timeouts_in_a_row = 0
        log.move(change, seat, move, Entry.By.QUEUE)


def _warn(change: Change, seat: Seat) -> None:
    if seat.deadline is None or seat.allowance is None:
        silent_for = change.now - (seat.turn_started_at or change.now)
        overdue = silent_for >= clock.SILENCE_WARNING and not turns.is_unrated_solo(change.table)
        if overdue and not seat.warnings_given:
            seat.warnings_given = 1
            change.tell(seat, Notice.Kind.LONG_SILENCE)
        return
    if change.now < (turns.silent_until(seat) or change.now):
        return
    stage = clock.stage(seat.allowance, turns.time_left(seat, change.now))
    if stage > seat.warnings_given:
        # The end of a pause already leaves time to read the warning, and must add none.
        if not seat.warnings_given and not change.table.is_paused(change.now):
            seat.deadline = turns.fair_deadline(seat, change.now)
        seat.warnings_given = stage
        change.tell(
            seat, Notice.Kind.FIRST_WARNING if stage == Stage.FIRST_WARNING else Notice.Kind.LAST_WARNING
        )


def _time_out(change: Change, overdue: list[Seat]) -> None:
    verdicts = {}
    for seat in overdue:
        grace = clock.grace(seat.allowance or clock.NO_TIME)
        verdicts[seat] = warned(seat, change.now, grace)
        seat.clock_due_at = change.now + min(RECHECK, grace)
    # Seats with the same deadline time out together, even if their warnings were mailed moments apart.
    held_up = {seat.deadline for seat in overdue if verdicts[seat] is Warned.NOT_YET}
    falling = [seat for seat in overdue if seat.deadline not in held_up]
    penalties = {seat: timeouts.penalty(seat, verdicts[seat] is Warned.FAIRLY) for seat in falling}
    forfeiting = [seat for seat in falling if penalties[seat] is Penalty.FORFEIT]
    for seat in falling:
        change.tell(seat, Notice.Kind.TIMED_OUT)
        if seat not in forfeiting:
            _call_stand_in(change, seat, holding=penalties[seat] is not Penalty.STAND_IN)
    if forfeiting:
        log.leave(change, forfeiting, Seat.Left.FORFEITED)
    log.close_if_deserted(change)


def _end_long_silences(change: Change) -> None:
    for seat in change.seats:
        silent = seat.awaits_person and abandonment.is_abandoned(seat, change.now)
        if silent and warned(seat, change.now, abandonment.GRACE) is not Warned.NOT_YET:
            change.tell(seat, Notice.Kind.TIMED_OUT)
            _call_stand_in(change, seat, holding=True)
            log.close_if_deserted(change)


def _call_stand_in(change: Change, seat: Seat, holding: bool) -> None:
    seat.timeouts_in_a_row += 1
    seat.stand_in = Seat.StandIn.HOLDING if holding else Seat.StandIn.FOR_TURN
    log.note(change, TableTimedOut(seat.number, holding), Entry.Kind.TIMEOUT, [seat.number])
    turns.start_turn(change, seat)
