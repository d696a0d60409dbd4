"""Playing a turn automatically: a queued move, or the only legal move if the player asked for that.

Other players must not be able to tell an automatic move from a manual one. So the turn has the usual
deadline, and the move is made after a random delay.
"""

from datetime import datetime, timedelta
from random import SystemRandom

from django.conf import settings

from games.domain import requested_moves
from games.models import Entry, Notice, Seat
from games.services.locked import turns
from games.services.locked.change import Change
from games.store import requested
from rules_engine import rounds

# The longest delay is this many times the shortest. Delays are log-uniform, roughly as people's are.
DELAY_SPREAD = 120
MOST_OF_ALLOWANCE = 1 / 8
# A person takes the rounds of a match in one sitting, this many seconds apart, so automatic moves do too.
BETWEEN_ROUNDS = (2, 15)


def open_new_turns(change: Change) -> None:
    """Schedules an automatic move for each new turn, or tells its player that it is their turn.

    This runs last in a change, so that nobody is told of a turn that the site has already played for them as
    a formality.
    """
    for seat in dict.fromkeys(change.new_turns):
        if seat.awaits_person and not reconsider(change, seat):
            change.tell(seat, Notice.Kind.YOUR_TURN)
    if change.table.game.match:
        # A round may have come to a seat in the middle of its turn.
        for seat in change.seats:
            if seat not in change.new_turns and (seat.queue or seat.wants_only_move_played):
                follow_request(change, seat)
    change.new_turns.clear()


def follow_request(change: Change, seat: Seat) -> None:
    """Reconsiders a turn that is under way, and tells its player if it no longer plays itself."""
    if seat.awaits_person:
        was_automatic = seat.plays_itself
        if not reconsider(change, seat) and was_automatic:
            change.tell(seat, Notice.Kind.YOUR_TURN)


def reconsider(change: Change, seat: Seat) -> bool:
    """Schedules or cancels the automatic move for this turn. Returns whether the turn plays itself."""
    _drop_misfits(change, seat)
    moves = requested.by_round(change.position, seat)
    if not moves:
        seat.autoplay_at = None
    elif seat.autoplay_at is None:
        seat.autoplay_at = change.now + _delay(change, seat)
    seat.partly_automatic = 0 < len(moves) < len(requested_moves.awaiting(change.position, seat.number))
    turns.schedule_check(change, seat)
    return seat.plays_itself


def requested_move(change: Change, seat: Seat) -> str | None:
    """The move that an awaited seat's person has asked for, if any. Rounds on the clock come first."""
    moves = requested.by_round(change.position, seat)
    return next((moves[n] for n in (*seat.rounds_owed, *moves) if n in moves), None)


def cannot_wait(change: Change, seat: Seat) -> bool:
    """Whether to skip the delay, because nobody else can see the table or the seat's time is up."""
    if seat.autoplay_at is None:
        return False
    return requested.is_unwatched(seat) or (seat.deadline is not None and seat.deadline <= change.now)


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
    number = rounds.round_of(move)
    if by == Entry.By.PLAYER:
        seat.dropped = requested_moves.outside(number, seat.dropped)
    if by == Entry.By.STAND_IN:
        seat.queue = requested_moves.outside(number, seat.queue)
    elif move in seat.queue and foresight and move not in foresight.standing:
        place = seat.queue.index(move)
        seat.queue = seat.queue[:place] + seat.queue[place + 1 :]
    if seat.plays_itself:
        change.new_turns.append(seat)
    seat.autoplay_at = None


def _drop_misfits(change: Change, seat: Seat) -> None:
    if not seat.queue and not seat.dropped:
        return
    dropped: list[str] = []
    for number in requested_moves.awaiting(change.position, seat.number):
        queued = rounds.moves_in(number, seat.queue)
        if queued and not _fits(change, seat, queued[0]):
            # Drop the round's whole queue, because the later moves assumed that the first would be played.
            dropped += queued
            seat.queue = requested_moves.outside(number, seat.queue)
            seat.dropped = requested_moves.outside(number, seat.dropped)
    if dropped:
        seat.dropped += dropped
        # No mail of its own: the next turn mail mentions it.
        change.tell(seat, Notice.Kind.QUEUE_DROPPED, mail=False)
    if match := change.table.game.match:
        # A round can end without awaiting the seat again, as when it sits out.
        live = [
            number for number, turn in enumerate(match.turns(change.position.state), 1) if turn is not None
        ]
        seat.queue = [move for move in seat.queue if rounds.round_of(move) in live]
        seat.dropped = [move for move in seat.dropped if rounds.round_of(move) in live]


def _fits(change: Change, seat: Seat, move: str) -> bool:
    foresight = change.table.game.foresight
    if foresight is None or move not in change.position.legal_moves(seat.number):
        return False
    return foresight.occasion(change.position.view(seat.number)) == seat.queue_occasion


def _longest_delay(seat: Seat) -> timedelta:
    """The most that a requested move waits in this turn."""
    if requested.is_unwatched(seat):
        return timedelta()
    longest = timedelta(seconds=settings.KINGPOST_AUTOPLAY_DELAY)
    return min(longest, seat.allowance * MOST_OF_ALLOWANCE) if seat.allowance else longest


def _delay(change: Change, seat: Seat) -> timedelta:
    longest = _longest_delay(seat)
    if seat.deadline:
        # Never past the deadline, or queuing again and again would put a timeout off for ever.
        longest = min(longest, turns.time_left(seat, change.now))
    if change.table.game.match and any(
        entry.seats == [seat.number] and entry.by != Entry.By.SITE for entry in change.entries
    ):
        return min(longest, timedelta(seconds=SystemRandom().uniform(*BETWEEN_ROUNDS)))
    return longest / float(DELAY_SPREAD ** SystemRandom().random())
