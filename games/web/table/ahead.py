"""The form for moving ahead of my turn: the queue, and playing my only legal move."""

from dataclasses import dataclass
from itertools import chain, repeat

from games.perspective import Choice, Perspective


@dataclass(frozen=True)
class Ahead:
    # The moves that may be queued, without duplicates.
    offers: tuple[Choice, ...]
    # One item for each slot of the longest possible queue: the move queued there, or "".
    places: list[str]
    queue: tuple[Choice, ...]
    only_move: bool
    # Whether to offer "play my only legal move". It is false for a game in which every move has to be queued
    # to be played automatically.
    has_only_move: bool
    # The shortcut to offer in the confirm bar, because it would save time now.
    suggests_only_move: bool = False
    suggests_queue: bool = False

    @property
    def standing(self) -> bool:
        """Whether all that can be queued is a move that repeats, such as "Keep rolling"."""
        return not self.has_only_move


def of(seen: Perspective) -> Ahead:
    assert seen.seat is not None
    offers, queue, foresight = seen.queue_offers, seen.queue, seen.table.game.foresight
    queued = chain((choice.move for choice in queue), repeat(""))
    has_only_move = not (foresight and {offer.move for offer in offers} == foresight.standing != set())
    only_move = seen.seat.wants_only_move_played
    plain = [choice for choice in seen.choices if choice.move not in seen.table.game.asides]
    # Bots answer within seconds, so there is no wait to save.
    waiting = not seen.my_turn and any(seat.awaits_person for seat in seen.table.all_seats)
    return Ahead(
        offers=tuple(dict.fromkeys(offers)),
        places=[next(queued) for _ in offers],
        queue=queue,
        only_move=only_move,
        has_only_move=has_only_move,
        # Not offered again to someone who has turned it off at this table.
        suggests_only_move=(
            seen.my_turn
            and len(plain) == 1
            and has_only_move
            and not (only_move or queue)
            and seen.play_only_move is None
        ),
        suggests_queue=waiting and bool(offers) and not queue and not seen.seat.stand_in,
    )
