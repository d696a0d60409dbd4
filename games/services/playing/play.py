"""What a player does at a running table. Every move, from page, API or bot, comes through here."""

import re

from accounts.models import User
from games.domain.refusals import IllegalMove, NotYourTurn, StalePrompt
from games.domain.table_events import TableSeatTakenBack
from games.models import Entry, Notice, Seat, Table
from games.perspective import Perspective
from games.services.locked import autoplay, deadlines, log, turns
from games.services.locked.change import Change, changing
from rules_engine import referee, rounds
from rules_engine.errors import IllegalMoveError, MalformedMoveError, NotYourTurnError

STALE = "The game has moved on since you last saw it, so your move was not made."


def make_move(table_id: str, user: User, move: str, prompt: str) -> Table:
    """Plays a person's move. The same move with the same prompt is a retry, and changes nothing.

    In a match the prompt is the seat's, which is good for one move, or that of the move's own round.
    """
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        if prompt != seat.prompt and _is_retry(change.table, seat, move, prompt):
            return change.table
        change.seat_played_by(user)
        if prompt != seat.prompt:
            _require_round_prompt(change, seat, move, prompt)
        if (clock := turns.clock_of(change.table)) and clock.bank:
            # Apply outages first, so that downtime is not taken from the bank.
            deadlines.catch_up(change)
        _take_back(change, seat)
        _apply(change, seat, move, Entry.By.PLAYER, prompt)
    return change.table


def make_bot_move(table_id: str, seat_number: int, move: str, prompt: str) -> Table:
    """Plays the move that a bot chose outside the lock, unless the seat has moved on meanwhile."""
    with changing(table_id, wake_bots=False) as change:
        seat = change.seats[seat_number]
        change.require(Table.Status.PLAYING)
        _require_prompt(seat, prompt)
        if not seat.bot_level:
            raise StalePrompt("The player has taken the seat back.")
        _apply(change, seat, move, Entry.By.BOT if seat.bot else Entry.By.STAND_IN)
    return change.table


def resign(table_id: str, user: User) -> Table:
    with changing(table_id) as change:
        seat = change.seat_held_by(user)
        if seat.left != Seat.Left.RESIGNED:
            log.leave(change, [change.seat_played_by(user)], Seat.Left.RESIGNED)
    return change.table


def take_seat_back(table_id: str, user: User) -> Table:
    """Takes the seat back from its stand-in, which first finishes any turn on which time ran out."""
    with changing(table_id) as change:
        _take_back(change, change.seat_played_by(user))
        autoplay.open_new_turns(change)
    return change.table


def _take_back(change: Change, seat: Seat) -> None:
    seat.timeouts_in_a_row = 0
    if seat.stand_in == Seat.StandIn.HOLDING:
        log.note(change, TableSeatTakenBack(seat.number))
        if _timed_out_this_turn(seat):
            # The stand-in finishes this turn. Restarting it for the player would give them its time twice.
            seat.stand_in = Seat.StandIn.FOR_TURN
        else:
            seat.stand_in = ""
            turns.start_turn(change, seat)


def _timed_out_this_turn(seat: Seat) -> bool:
    # Calling the stand-in added one to `seat.turn`, so the timeout's notice has the number before.
    timeouts = Notice.objects.filter(user=seat.user_id, table=seat.table_id, kind=Notice.Kind.TIMED_OUT)
    return seat.awaited and timeouts.filter(turn=seat.turn - 1).exists()


def _require_prompt(seat: Seat, prompt: str) -> None:
    if prompt != seat.prompt:
        raise StalePrompt(STALE)


def _require_round_prompt(change: Change, seat: Seat, move: str, prompt: str) -> None:
    try:
        number = rounds.round_of(referee.spell(change.table.game, move))
    except MalformedMoveError:
        number = None
    if number in change.position.rounds_awaiting(seat.number):
        candidates = [change.position.round(number)]
    else:
        # The referee will refuse this move, and its reason is of more use than "the game has moved on".
        candidates = list(change.position.rounds)
    if not any(status and seat.prompt_in(status) == prompt for status in candidates):
        raise StalePrompt(STALE)


def _is_retry(table: Table, seat: Seat, move: str, prompt: str) -> bool:
    """Whether this same move has already answered this prompt. Raises `StalePrompt` if another move has."""
    if not re.fullmatch(r"[0-9a-f]{16}", prompt):
        return False
    answer = Entry.objects.filter(table=table, kind=Entry.Kind.MOVE, prompt=prompt).first()
    if answer is None or answer.seats != [seat.number]:
        return False
    try:
        if answer.by == Entry.By.PLAYER and answer.move == referee.spell(table.game, move):
            return True
    except MalformedMoveError:
        pass
    raise StalePrompt(STALE)


def _apply(change: Change, seat: Seat, move: str, by: Entry.By, prompt: str = "") -> None:
    try:
        log.move(change, seat, move, by, prompt)
    except NotYourTurnError as error:
        raise NotYourTurn(str(error)) from None
    except IllegalMoveError as error:
        raise IllegalMove(Perspective(change.table, seat.user_id).named(str(error))) from None
