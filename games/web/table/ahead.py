"""The form for moving ahead of my turn: the queue, and playing my only legal move."""

from dataclasses import dataclass
from itertools import chain, repeat

from games.perspective import Choice, Perspective


@dataclass(frozen=True)
class Ahead:
    # The moves that may be queued, without duplicates.
    offers: list[Choice]
    # One item for each slot of the longest possible queue: the move queued there, or "".
    places: list[str]
    queue: tuple[Choice, ...]
    only_move: bool
    # Whether to offer "play my only legal move". It is false for a game in which every move has to be queued
    # to be played automatically.
    has_only_move: bool


def of(seen: Perspective) -> Ahead:
    assert seen.seat is not None
    offers, queue, foresight = seen.queue_offers, seen.queue, seen.table.game.foresight
    queued = chain((choice.move for choice in queue), repeat(""))
    return Ahead(
        offers=list(dict.fromkeys(offers)),
        places=[next(queued) for _ in offers],
        queue=queue,
        only_move=seen.seat.wants_only_move_played,
        has_only_move=not (foresight and {offer.move for offer in offers} == foresight.standing != set()),
    )
