"""Playing a turn automatically: a queued move, or the only legal move if the player asked for that.

Other players must not be able to tell an automatic move from a manual one. So the turn has the usual
deadline, and the move is made after a random delay.
"""

from datetime import datetime, timedelta
from random import SystemRandom

from django.conf import settings

from games.models import Entry, Notice, Seat, Table
from games.services.locked import turns
from games.services.locked.change import Change

# The longest delay is this many times the shortest. Delays are log-uniform, roughly as people's are.
DELAY_SPREAD = 120
MOST_OF_ALLOWANCE = 1 / 8


def open_new_turns(change: Change) -> None:
    """Schedules an automatic move for each new turn, or tells its player that it is their turn.

    This runs last in a change, so that nobody is told of a turn that the site has already played for them as
    a formality.
    """
    for seat in dict.fromkeys(change.new_turns):
        if seat.awaits_person and not reconsider(change, seat):
            change.tell(seat, Notice.Kind.YOUR_TURN)
    change.new_turns.clear()


def reconsider(change: Change, seat: Seat) -> bool:
    """Schedules or cancels the automatic move for this turn. Returns whether one is scheduled."""
    if seat.queue and not _queue_fits(change, seat):
        # Drop the whole queue, because the later moves assumed that the first would be played.
        seat.dropped, seat.queue = seat.queue, []
        # No mail of its own: the next turn mail mentions it.
        change.tell(seat, Notice.Kind.QUEUE_DROPPED, mail=False)
    if requested_move(change, seat) is None:
        seat.autoplay_at = None
    elif seat.autoplay_at is None:
        seat.autoplay_at = change.now + _delay(change, seat)
    turns.schedule_check(change, seat)
    return seat.autoplay_at is not None


def requested_move(change: Change, seat: Seat) -> str | None:
    """The move that an awaited seat's person has asked for, if any."""
    if seat.queue:
        return str(seat.queue[0])
    if not seat.wants_only_move_played:
        return None
    game = change.table.game
    moves = [move for move in change.position.legal_moves(seat.number) if move not in game.asides]
    standing = game.foresight.standing if game.foresight else ()
    return moves[0] if len(moves) == 1 and moves[0] not in standing else None


def cannot_wait(change: Change, seat: Seat) -> bool:
    """Whether to skip the delay, because nobody else can see the table or the seat's time is up."""
    if seat.autoplay_at is None:
        return False
    return _unwatched(change.table, seat) or (seat.deadline is not None and seat.deadline <= change.now)


def imminent(change: Change, seat: Seat) -> datetime | None:
    """When a worker should play the seat's automatic move, or None if that is not soon."""
    if seat.autoplay_at is None or seat.autoplay_at > change.now + turns.autoplay_lead_time():
        return None
    if seat.autoplay_at >= change.now:
        return seat.autoplay_at
    # The time was missed. Pick a new one at random, because a move made exactly when the sweep runs could be
    # recognised as automatic.
    return change.now + timedelta(seconds=SystemRandom().uniform(0, settings.KINGPOST_SWEEP_SECONDS))


def note_move(change: Change, seat: Seat, move: str, by: Entry.By) -> None:
    """Updates the queue after a move. The played move is removed, and the rest stay while they fit."""
    foresight = change.table.game.foresight
    if by == Entry.By.PLAYER:
        seat.dropped = []
    if by == Entry.By.STAND_IN:
        seat.queue = []
    elif move in seat.queue and foresight and move not in foresight.standing:
        place = seat.queue.index(move)
        seat.queue = seat.queue[:place] + seat.queue[place + 1 :]
    if seat.autoplay_at:
        seat.autoplay_at = None
        change.new_turns.append(seat)


def _queue_fits(change: Change, seat: Seat) -> bool:
    foresight = change.table.game.foresight
    if foresight is None or seat.queue[0] not in change.position.legal_moves(seat.number):
        return False
    return foresight.occasion(change.position.view(seat.number)) == seat.queue_occasion


def _longest_delay(seat: Seat) -> timedelta:
    """The most that a requested move waits in this turn."""
    if _unwatched(seat.table, seat):
        return timedelta()
    longest = timedelta(seconds=settings.KINGPOST_AUTOPLAY_DELAY)
    return min(longest, seat.allowance * MOST_OF_ALLOWANCE) if seat.allowance else longest


def _unwatched(table: Table, seat: Seat) -> bool:
    return table.visibility == Table.Visibility.PRIVATE and all(s.bot or s is seat for s in table.all_seats)


def _delay(change: Change, seat: Seat) -> timedelta:
    longest = _longest_delay(seat)
    if seat.deadline:
        # Never past the deadline, or queuing again and again would put a timeout off for ever.
        longest = min(longest, turns.time_left(seat, change.now))
    return longest / float(DELAY_SPREAD ** SystemRandom().random())
