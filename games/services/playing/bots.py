"""Moves for bots and stand-ins. They think outside the lock, and see only their seat's view."""

import logging
import time
from contextlib import suppress
from random import Random

from games.domain.refusals import IllegalMove, NotYourTurn, StalePrompt, WrongStatus
from games.models import Seat, Table
from games.services.locked import log
from games.services.playing import play
from games.store import lookup, positions
from games.work import enqueue
from rules_engine import bots, rounds

logger = logging.getLogger(__name__)

# How long one table may keep a worker before it goes to the back of the queue.
SLICE_SECONDS = 1.0


def play_bots(table_id: str) -> None:
    """Plays until the table awaits only people."""
    started = time.monotonic()
    table = lookup.table(table_id)
    while seat := next((seat for seat in table.all_seats if seat.awaited and seat.bot_level), None):
        if time.monotonic() - started > SLICE_SECONDS:
            enqueue.send(enqueue.PLAY_BOTS, table_id)
            return
        move = choose(table, seat, seat.bot_level)
        # Somebody else got there first: another worker, or the player.
        with suppress(StalePrompt, WrongStatus, NotYourTurn, IllegalMove):
            table = play.make_bot_move(table_id, seat.number, move, seat.prompt)
            continue
        table = lookup.table(table_id)


def choose(table: Table, seat: Seat, level: str, number: int | None = None) -> str:
    """The bot's move for an awaited seat. If the bot fails, the first legal move that is not an aside.

    In a match it moves in round `number`, or else in the first round that the seat's turn needs.
    """
    game = table.game
    position = positions.current(table)
    number = number or next(iter(seat.rounds_owed or position.rounds_awaiting(seat.number)), None)
    legal = rounds.moves_in(number, position.legal_moves(seat.number))
    plain = [move for move in legal if move not in game.asides]
    # Asides, such as thefts and watches, are the player's to spend. Stand-ins and hints never use them.
    moves = legal if seat.bot else plain
    try:
        if number:
            # Tables that share their deals share this key, and so get the same answers to the same play.
            move = bots.choose_in_round(position, seat.number, number, level, log.table_key(table))
        else:
            move = bots.choose(game, level, position.view(seat.number), moves, Random())
    except Exception as error:
        failure = type(error).__name__
    else:
        if move in moves:
            return move
        failure = "an illegal move"
    # No traceback or message: either could name a hidden card.
    logger.error("The %s bot failed at table %s with %s.", level, table.id, failure)
    return plain[0]
