"""A player's requests for automatic moves: a queue of moves, and playing their only legal move."""

from collections import Counter
from collections.abc import Sequence

from accounts.models import User
from games.domain import requested_moves
from games.domain.refusals import IllegalMove, NotFound, StalePrompt
from games.models import Seat, Table
from games.perspective import Perspective
from games.services.locked import autoplay
from games.services.locked.change import Change, changing
from rules_engine import referee, rounds
from rules_engine.errors import MalformedMoveError


def set_queue(
    table_id: str, user: User, moves: Sequence[str], prompt: str | None = None, number: int | None = None
) -> Table:
    """Replaces the user's queue. With `prompt`, refuses if the seat has moved since it was planned.

    With `number`, it replaces only the queue of that round of a match, and the prompt is that round's.
    """
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        seen = Perspective(change.table, user.pk)
        if number is not None and not 1 <= number <= len(seen.rounds):
            raise NotFound("This table has no such round.")
        if moves and prompt not in (None, seen.prompt_for(number)):
            raise StalePrompt("The game has moved on since you last saw it, so nothing was queued.")
        foresight = change.table.game.foresight
        view = change.position.view(seat.number)
        offers = [move for move, _ in foresight.offers(view)] if foresight else []
        queued = _checked(seen, moves, offers if number is None else rounds.moves_in(number, offers))
        seat.queue = (requested_moves.outside(number, seat.queue) if number else []) + queued
        seat.dropped = requested_moves.outside(number, seat.dropped) if number else []
        seat.queue_occasion = foresight.occasion(view) if foresight else ""
        if seat.awaits_person:
            _require_first_legal(change, seen, seat, queued)
        autoplay.follow_request(change, seat)
    return change.table


def _require_first_legal(change: Change, seen: Perspective, seat: Seat, queued: Sequence[str]) -> None:
    for first in requested_moves.by_round(change.position, seat.number, queued, only_move=False).values():
        if first not in change.position.legal_moves(seat.number):
            label, reason = _label(seen, first), seen.why_not(first)
            raise IllegalMove(f"It is your turn, so {label} cannot be first in your queue. {reason}")


def set_play_only_move(table_id: str, user: User, wanted: bool | None) -> Table:
    """Sets whether the user's only legal move is played for them here. None uses the account's setting."""
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        seat.play_only_move = wanted
        autoplay.follow_request(change, seat)
    return change.table


def _checked(seen: Perspective, moves: Sequence[str], offers: Sequence[str]) -> list[str]:
    if moves and seen.table.game.foresight is None:
        raise IllegalMove(f"Moves cannot be queued in {seen.table.game.title}.")
    try:
        spelt = [referee.spell(seen.table.game, move) for move in moves]
    except MalformedMoveError as error:
        raise IllegalMove(str(error)) from None
    for move in Counter(spelt) - Counter(offers):
        if move in offers:
            raise IllegalMove(f"{_label(seen, move)} is in your queue too many times. Nothing was queued.")
        if seen.rounds and rounds.round_of(move) not in [
            one.number for one in seen.rounds if not one.finished
        ]:
            raise IllegalMove(f"{seen.why_not(move)} Nothing was queued.")
        raise IllegalMove(f"{_label(seen, move)} cannot be queued now. Nothing was queued.")
    return spelt


def _label(seen: Perspective, move: str) -> str:
    return f'"{seen.named(seen.table.game.wording.label(seen.view, move))}"'
