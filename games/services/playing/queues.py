"""A player's requests for automatic moves: a queue of moves, and playing their only legal move."""

from collections import Counter
from collections.abc import Sequence

from accounts.models import User
from games.domain.refusals import IllegalMove, StalePrompt
from games.models import Notice, Seat, Table
from games.perspective import Perspective
from games.services.locked import autoplay
from games.services.locked.change import Change, changing
from rules_engine import referee
from rules_engine.errors import MalformedMoveError


def set_queue(table_id: str, user: User, moves: Sequence[str], prompt: str | None = None) -> Table:
    """Replaces the user's queue. With `prompt`, refuses if the seat has moved since it was planned."""
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        if moves and prompt not in (None, seat.prompt):
            raise StalePrompt("The game has moved on since you last saw it, so nothing was queued.")
        seen = Perspective(change.table, user.pk)
        foresight = change.table.game.foresight
        view = change.position.view(seat.number)
        offers = [move for move, _ in foresight.offers(view)] if foresight else []
        seat.queue = _checked(seen, moves, offers)
        seat.dropped = []
        seat.queue_occasion = foresight.occasion(view) if foresight else ""
        if (
            seat.queue
            and seat.awaits_person
            and seat.queue[0] not in change.position.legal_moves(seat.number)
        ):
            label, reason = _label(seen, seat.queue[0]), seen.why_not(seat.queue[0])
            raise IllegalMove(f"It is your turn, so {label} cannot be first in your queue. {reason}")
        _follow_request(change, seat)
    return change.table


def set_play_only_move(table_id: str, user: User, wanted: bool | None) -> Table:
    """Sets whether the user's only legal move is played for them here. None uses the account's setting."""
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        seat.play_only_move = wanted
        _follow_request(change, seat)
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
        raise IllegalMove(f"{_label(seen, move)} cannot be queued now. Nothing was queued.")
    return spelt


def _label(seen: Perspective, move: str) -> str:
    return f'"{seen.named(seen.table.game.wording.label(seen.view, move))}"'


def _follow_request(change: Change, seat: Seat) -> None:
    if seat.awaits_person:
        was_automatic = seat.autoplay_at is not None
        if not autoplay.reconsider(change, seat) and was_automatic:
            change.tell(seat, Notice.Kind.YOUR_TURN)
