"""Builds the API's responses about tables.

All game data comes from a `Perspective`. No field changes merely because time passes, so ETags stay valid.
"""

from collections.abc import Iterable

from games.api import response_types
from games.domain import missing_games
from games.domain.refusals import TableDamaged
from games.models import Seat
from games.models.redacted import RedactedSeat
from games.perspective import Choice, HistoryStep, Perspective
from rules_engine import codec


def table(seen: Perspective) -> response_types.Table:
    answer = _without_position(seen)
    if answer["game_missing"]:
        return answer
    answer["legal_moves"] = _moves(seen.choices)
    answer["view"] = seen.view and codec.encode(seen.view)
    answer["queue"] = _moves(seen.queue)
    answer["queue_offers"] = _moves(seen.queue_offers)
    answer["dropped"] = seen.dropped
    answer["my_rounds"] = [
        {"number": number, "prompt": seen.prompt_for(number) or "", "owed": number in seen.rounds_owed}
        for number in seen.my_rounds
    ]
    return answer


def listed_table(seen: Perspective) -> response_types.Table:
    """Like `table`, but a damaged table is given without its position, so that the list still loads."""
    try:
        return table(seen)
    except TableDamaged:
        return _without_position(seen)


def ruled_table(seen: Perspective) -> response_types.Table:
    """Like `table`, for an organiser. While its deals are closed to them, it says nothing of the play."""
    if seen.may_watch:
        return table(seen)
    answer = _without_position(seen)
    answer["scores"], answer["winners"] = [], []
    answer["end_reason"] = answer["ending"] = answer["result"] = None
    return answer


def _moves(choices: Iterable[Choice]) -> list[response_types.Move]:
    return [{"move": choice.move, "label": choice.label} for choice in choices]


def _without_position(seen: Perspective) -> response_types.Table:
    table = seen.redacted_table
    creator = table.seat_of(table.creator_id)
    return {
        "id": table.id,
        "url": table.url,
        "game": table.slug,
        "rules": table.rules,
        "game_missing": missing_games.is_missing(table.game),
        "options": table.options,
        "clock": table.clock,
        "on_timeout": table.on_timeout,
        "visibility": table.visibility,
        "seating": table.seating,
        "rated": table.rated,
        "creator": creator.name if creator else None,
        "invite": seen.invite,
        "status": table.status,
        "held": table.held,
        "created_at": table.created_at,
        "expires_at": table.expires_at,
        "started_at": table.started_at,
        "finished_at": table.finished_at,
        "seats": [_seat(seat) for seat in table.all_seats],
        "my_seat": seen.number,
        "waiting_on": seen.waiting_on,
        "my_turn": seen.my_turn,
        "scores": table.scores,
        "winners": table.winners,
        "end_reason": table.end_reason or None,
        "ending": table.ending or None,
        "result": seen.ending.text if seen.ending else None,
        "prompt": seen.prompt,
        "deadline": seen.deadline,
        "paused_until": table.paused_until,
        "voided_at": table.voided_at,
        "history_length": seen.step_count,
        "timeline": table.timeline,
        "seed_hash": seen.seed_hash,
        "seed": seen.seed,
        "my_entropy": seen.entropy,
        "rematch": seen.rematch_id,
        "play_only_move": seen.play_only_move,
        "legal_moves": [],
        "view": None,
        "queue": [],
        "queue_offers": [],
        "dropped": (),
        "my_rounds": [],
    }


def _seat(seat: RedactedSeat) -> response_types.Seat:
    answer: response_types.Seat = {
        "number": seat.number,
        "name": seat.name,
        "status": seat.status,
        "left": seat.left or None,
        "stand_in": seat.stand_in or None,
        "deadline": seat.deadline,
        "rating_gained": seat.rating_gained,
    }
    if seat.user:
        answer["user"] = seat.name
        if seat.user.owner_name:
            answer["owner"] = seat.user.owner_name
    elif seat.bot:
        answer["bot"] = seat.bot
    elif seat.status == Seat.Status.OPEN:
        answer["open"] = True
    return answer


def step(step: HistoryStep) -> response_types.Step:
    return {
        "number": step.number,
        "at": step.at,
        "seat": step.seat,
        "by": step.by,
        "text": step.text,
        "events": [
            {"type": event.type, "text": event.text, "private": event.private, "data": event.data}
            for event in step.events
        ],
    }
