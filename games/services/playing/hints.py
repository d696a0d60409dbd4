"""A hint: the move that the strongest bot would make from the player's own view."""

from dataclasses import asdict
from random import Random
from typing import Any

from accounts.models import User
from games.domain import requested_moves
from games.domain.refusals import Forbidden, NotYourTurn, StalePrompt
from games.domain.table_events import TableHintTaken
from games.models import Seat, Table
from games.perspective import Perspective
from games.services.locked import log
from games.services.locked.change import changing
from games.services.playing import bots
from rules_engine import rounds
from rules_engine.bots import levels


def ask(table_id: str, user: User, number: int | None = None) -> Table:
    """Stores a hint on the seat and notes it in the history. Asking twice for one move changes nothing.

    In a match it is for round `number`, or else for the first that awaits the seat.
    """
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        if reason := Perspective(change.table, user.pk).no_hints:
            raise Forbidden(reason)
        if not seat.awaits_person:
            raise NotYourTurn("A hint is for when it is your turn.")
        awaiting = requested_moves.awaiting(change.position, seat.number)
        # A game that is no match has no rounds to choose from.
        number = awaiting[0] if number is None or None in awaiting else number
        if number not in awaiting:
            raise NotYourTurn(f"A hint is for when it is your turn, and round {number} does not await you.")
    if _has_hint(seat, number):
        return change.table
    prompt, move = seat.prompt, bots.choose(change.table, seat, levels(change.table.game)[-1], number)
    evidence = _evidence(Perspective(change.table, user.pk), move)
    with changing(table_id) as change:
        seat = change.seat_played_by(user)
        if seat.prompt != prompt:
            raise StalePrompt("The game moved on while the hint was being worked out.")
        if not _has_hint(seat, number):
            seat.hint, seat.hint_evidence = move, evidence
            log.note(change, TableHintTaken(seat.number))
    return change.table


def _has_hint(seat: Seat, number: int | None) -> bool:
    return bool(seat.hint) and rounds.round_of(seat.hint) == number


def _evidence(seen: Perspective, move: str) -> dict[str, Any] | None:
    """What the search measures about the move, from the player's view alone."""
    game = seen.table.game
    others = tuple(choice.move for choice in seen.choices if choice.move not in (move, *game.asides))
    found = game.explainer.measure(seen.view, move, others, Random()) if game.explainer and others else None
    return asdict(found) if found else None
