"""What the API answers with. Nothing here changes with time alone, and all game data is a perspective's."""

from typing import Any

from games.models import Seat, Table
from games.perspective import Perspective, Step
from games.refusals import TableDamaged
from rules_engine import bots, codec
from rules_engine.protocol import AnyGame


def game(game: AnyGame) -> dict[str, Any]:
    return {
        "slug": game.slug,
        "title": game.title,
        "blurb": game.blurb,
        "rules": game.rules,
        "seats": game.seat_counts,
        "score_unit": game.score_unit,
        "bots": bots.levels(game),
        "options": [
            {
                "name": option.name,
                "title": option.title,
                "help": option.help,
                "values": option.values,
                "default": option.default,
                "recommended": option.recommended,
                "seats": option.seat_counts or game.seat_counts,
            }
            for option in game.options
        ],
    }


def table(seen: Perspective) -> dict[str, Any]:
    return _without_position(seen) | {
        "legal_moves": [{"move": choice.move, "label": choice.label} for choice in seen.choices],
        "view": seen.view and codec.encode(seen.view),
    }


def listed_table(seen: Perspective) -> dict[str, Any]:
    """One damaged table must not take a player's whole list with it."""
    try:
        return table(seen)
    except TableDamaged:
        return _without_position(seen) | {"legal_moves": [], "view": None}


def _without_position(seen: Perspective) -> dict[str, Any]:
    table = seen.table
    creator = table.seat_of(table.creator_id)
    return {
        "id": table.id,
        "url": table.url,
        "game": table.slug,
        "rules": table.rules,
        "options": table.options,
        "clock": table.clock,
        "on_timeout": table.on_timeout,
        "visibility": table.visibility,
        "seating": table.seating,
        "creator": creator and creator.name,
        "invite": seen.invite,
        "status": table.status,
        "created_at": table.created_at,
        "started_at": table.started_at,
        "finished_at": table.finished_at,
        "seats": [_seat(seat) for seat in table.all_seats],
        "my_seat": seen.number,
        "waiting_on": seen.waiting_on,
        "scores": table.scores,
        "winners": table.winners,
        "end_reason": table.end_reason or None,
        "prompt": seen.prompt,
        "deadline": seen.deadline,
        "history_length": seen.step_count,
        "seed_hash": seen.seed_hash,
        "seed": table.seed if table.status == Table.Status.FINISHED else None,
    }


def _seat(seat: Seat) -> dict[str, Any]:
    holder = {"user": seat.user and seat.name, "bot": seat.bot, "open": seat.status == Seat.Status.OPEN}
    return {key: value for key, value in holder.items() if value} | {
        "number": seat.number,
        "name": seat.name,
        "status": seat.status,
        "left": seat.left or None,
        "stand_in": seat.stand_in or None,
        "deadline": seat.deadline,
    }


def step(step: Step) -> dict[str, Any]:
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
