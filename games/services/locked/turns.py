"""Starting and ending a seat's turn: its prompt, its clock, and when work is next due for it."""

from datetime import datetime, timedelta

from django.conf import settings

from games.domain import clock
from games.domain.clock import Clock, Pauses
from games.models import Entry, Seat
from games.models.redacted import AnyTable
from games.services.locked import abandonment
from games.services.locked.change import Change
from rules_engine import rounds


def clock_of(table: AnyTable) -> Clock | None:
    return Clock(**table.clock) if table.clock else None


def is_unrated_solo(table: AnyTable) -> bool:
    """Whether this is one person's unrated game against bots. Nobody is kept waiting, so no clock runs."""
    # A fixture has no creator. Its tournament waits for it, even if bots have taken the other seats.
    solo = sum(not seat.bot for seat in table.all_seats) == 1
    return solo and not table.rated and table.creator_id is not None


def needs_stand_in(seat: Seat) -> bool:
    """Whether the seat is still played by a suspended account, or by a bot account of one."""
    user = seat.user
    if user is None or seat.left or seat.stand_in == Seat.StandIn.HOLDING:
        return False
    return user.is_suspended


def running_clock(table: AnyTable) -> Clock | None:
    return None if is_unrated_solo(table) else clock_of(table)


def pauses_of(seat: Seat) -> Pauses:
    rules = clock_of(seat.table)
    return rules.pauses(seat.away_until, seat.table.paused_until) if rules else Pauses()


def silent_until(seat: Seat) -> datetime | None:
    """No warning is sent during a pause, until it is about to end."""
    until = seat.table.paused_until
    return until and until - clock.grace(seat.allowance or clock.NO_TIME)


def time_left(seat: Seat, now: datetime) -> timedelta:
    return pauses_of(seat).between(now, seat.deadline) if seat.deadline else clock.NO_TIME


def read_at(seat: Seat, now: datetime, down_since: datetime | None) -> datetime:
    """The time at which to read a seat's clock: now or, during an outage, when the clock stopped."""
    return max(down_since, seat.turn_started_at or down_since) if down_since else now


def fair_deadline(seat: Seat, warned_at: datetime) -> datetime | None:
    """The earliest that a timeout can fall, if the seat's person is first warned at this time."""
    if seat.deadline is None or seat.allowance is None:
        return None
    return max(seat.deadline, warned_at + clock.grace(seat.allowance))


def spends_prompt(entry: Entry) -> bool:
    """Whether the entry is a move that answers its seat's prompt.

    The site's own move in one round of a match does not. If it did, the move that the player is choosing in
    another round would be refused as stale.
    """
    return entry.kind == Entry.Kind.MOVE and not (entry.by == Entry.By.SITE and rounds.round_of(entry.move))


def follow_position(
    change: Change, mover: Seat | None = None, same_turn: bool = False, answered: bool = True
) -> None:
    """Ends and starts turns, so that the awaited seats are those that the new position waits on."""
    waiting_on = change.position.waiting_on
    for seat in change.seats:
        awaited = seat.number in waiting_on
        if (seat is mover and answered) or (awaited and not seat.awaited):
            seat.prompt_number += 1
        if seat.awaited and not (awaited and (seat is not mover or same_turn)):
            _end(change, seat)
        if awaited and not seat.awaited:
            seat.awaited = True
            seat.rounds_owed = list(change.position.rounds_awaiting(seat.number))
            start_turn(change, seat)


def goes_on_after(seat: Seat, number: int | None) -> bool:
    """Counts a move in this round of a match, and says whether the turn still needs one in another."""
    seat.rounds_owed = [owed for owed in seat.rounds_owed if owed != number]
    return bool(seat.rounds_owed)


def _end(change: Change, seat: Seat) -> None:
    _stop_clock(change, seat)
    seat.awaited, seat.rounds_owed = False, []
    if seat.stand_in == Seat.StandIn.FOR_TURN:
        seat.stand_in = ""


def start_turn(change: Change, seat: Seat) -> None:
    """Starts, or restarts, an awaited seat's turn for whoever now moves for it.

    A bot's move becomes due at once. A person gets a deadline, if a clock runs.
    """
    _stop_clock(change, seat)
    if not seat.awaited:
        return
    # Counted even if the rules see the same turn, as when a stand-in takes over, so that earlier notices
    # become stale.
    seat.turn += 1
    seat.turn_started_at = change.now
    if seat.bot_level:
        seat.move_due_at = change.now
        return
    if rules := running_clock(change.table):
        seat.allowance = seat.allowance or rules.first_allowance
        seat.away_until = seat.user.away_until if seat.user else None
        seat.deadline = pauses_of(seat).after(change.now, seat.allowance)
    change.new_turns.append(seat)


def _stop_clock(change: Change, seat: Seat) -> None:
    if seat.deadline and (rules := clock_of(change.table)):
        left = time_left(seat, read_at(seat, change.now, change.down_since))
        seat.allowance = rules.next_allowance(left)
    seat.deadline = seat.move_due_at = seat.clock_due_at = seat.autoplay_at = None
    seat.warnings_given = seat.poked_by = 0


def autoplay_lead_time() -> timedelta:
    """How far ahead an automatic move is sent to a worker. At least one sweep must run in this time."""
    return timedelta(seconds=2 * settings.KINGPOST_SWEEP_SECONDS)


def schedule_check(change: Change, seat: Seat) -> None:
    """Sets `clock_due_at`: when the turn next needs a check, for an automatic move, warning or timeout."""
    alarms = [max(seat.autoplay_at - autoplay_lead_time(), change.now)] if seat.autoplay_at else []
    if seat.deadline and seat.allowance:
        left = time_left(seat, change.now)
        stage = clock.stage(seat.allowance, left)
        # If the player has been given more time, the warnings will be sent again as it runs out.
        seat.warnings_given = min(seat.warnings_given, stage)
        wait = clock.until_next_stage(seat.allowance, left) if seat.warnings_given == stage else clock.NO_TIME
        alarm = pauses_of(seat).after(change.now, wait) if left else max(seat.deadline, change.now)
        alarms.append(max(alarm, silent_until(seat) or alarm))
    elif seat.turn_started_at and not seat.warnings_given and not is_unrated_solo(change.table):
        alarms.append(seat.turn_started_at + clock.SILENCE_WARNING)
    elif change.table.rated:
        alarms.append(change.now + abandonment.RECHECK)
    if needs_stand_in(seat):
        alarms.append(change.now)
    seat.clock_due_at = min(alarms, default=None)
