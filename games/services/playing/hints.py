"""A hint: the move that the strongest bot would make from the player's own view."""

from accounts.models import User
from games.domain.refusals import Forbidden, NotYourTurn, StalePrompt
from games.domain.table_events import TableHintTaken
from games.models import Table
from games.perspective import Perspective
from games.services.locked import log
from games.services.locked.change import changing
from games.services.playing import bots
from rules_engine.bots import levels


def ask(table_id: str, user: User) -> Table:
    """Stores a hint on the seat and notes it in the history. Asking twice for one move changes nothing."""
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        if reason := Perspective(change.table, user.pk).no_hints:
            raise Forbidden(reason)
        if not seat.awaits_person:
            raise NotYourTurn("A hint is for when it is your turn.")
    if seat.hint:
        return change.table
    prompt, move = seat.prompt, bots.choose(change.table, seat, levels(change.table.game)[-1])
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        if seat.prompt != prompt:
            raise StalePrompt("The game moved on while the hint was being worked out.")
        if not seat.hint:
            seat.hint = move
            log.note(change, TableHintTaken(seat.number))
    return change.table
