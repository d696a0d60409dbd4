"""A player's standing requests at a table: queued moves, and playing their only legal move."""

from collections import Counter
from collections.abc import Sequence

from accounts.models import User
from games.models import Notice, Seat, Table
from games.refusals import IllegalMove, StalePrompt
from games.services import autoplay
from games.services.change import Change, changing
from rules_engine import referee
from rules_engine.errors import MalformedMoveError
from rules_engine.phrases import quoted


def set_queue(table_id: str, user: User, moves: Sequence[str], prompt: str | None = None) -> Table:
    """Replaces my queue. With `prompt`, refuses if the seat has moved on since the queue was planned."""
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        if moves and prompt not in (None, seat.prompt):
            raise StalePrompt("The game has moved on since you last saw it, so nothing was queued.")
        foresight = change.table.game.foresight
        view = change.position.view(seat.number)
        offers = [move for move, _ in foresight.offers(view)] if foresight else []
        seat.queue = _checked(change.table, moves, offers)
        seat.dropped = []
        seat.queue_occasion = foresight.occasion(view) if foresight else ""
        if (
            seat.queue
            and seat.awaits_person
            and seat.queue[0] not in change.position.legal_moves(seat.number)
        ):
            raise IllegalMove(f"It is your turn, and {quoted(seat.queue[0])} is not legal now.")
        _follow_request(change, seat)
    return change.table


def set_play_only_move(table_id: str, user: User, wanted: bool | None) -> Table:
    """Whether my only legal move is played for me at this table. None follows my account's setting."""
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        seat.play_only_move = wanted
        _follow_request(change, seat)
    return change.table


def _checked(table: Table, moves: Sequence[str], offers: Sequence[str]) -> list[str]:
    try:
        spelt = [referee.spell(table.game, move) for move in moves]
    except MalformedMoveError as error:
        raise IllegalMove(str(error)) from None
    for move in Counter(spelt) - Counter(offers):
        raise IllegalMove(f"{quoted(move)} cannot be queued {'that often' if move in offers else 'now'}.")
    return spelt


def _follow_request(change: Change, seat: Seat) -> None:
    if seat.awaits_person:
        was_automatic = seat.autoplay_at is not None
        if not autoplay.reconsider(change, seat) and was_automatic:
            change.tell(seat, Notice.Kind.YOUR_TURN)
