"""The form for moving ahead of my turn: the queue, and playing my only legal move."""

from dataclasses import dataclass
from itertools import chain, repeat

from games.perspective import Choice, Perspective


@dataclass(frozen=True)
class Ahead:
    # Each move once.
    offers: list[Choice]
    # For each place in the longest queue that I could make, the move that is there now, or "".
    places: list[str]
    queue: tuple[Choice, ...]
    only_move: bool
    # False for a game whose every move is one that must be queued to be played.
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
