"""Shares cards among places that each take a fixed number, when some cards cannot go everywhere."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

# Numbers of places.
Places = tuple[int, ...]
# By place, how many cards it still takes.
Room = tuple[int, ...]


def scatter(allowed: Mapping[str, Places], room: Room, rng: Random) -> list[list[str]]:
    """The cards of each place. Every sharing that fits is equally likely, and none is ever retried."""
    open_places = sum(map(bool, room))
    free = [card for card, places in allowed.items() if len(places) == open_places]
    # The tightest go first, which leaves fewer part-filled rooms to count.
    bound = sorted(
        (len(places), places, card) for card, places in allowed.items() if len(places) < open_places
    )
    limits = tuple(places for _, places, _ in bound)
    piles: list[list[str]] = [[] for _ in room]
    for done, (_, _, card) in enumerate(bound):
        place, room = _pick(limits[done:], room, rng)
        piles[place].append(card)
    rng.shuffle(free)
    for pile, wanted in zip(piles, room, strict=True):
        pile += free[:wanted]
        del free[:wanted]
    return piles


def _pick(limits: tuple[Places, ...], room: Room, rng: Random) -> tuple[int, Room]:
    total, choices = _ways(limits, room)
    ticket = rng.randrange(total)
    return next((place, rest) for upto, place, rest in choices if ticket < upto)


# Big enough for every room that one view can lead to, so a search counts only once.
@lru_cache(maxsize=2**14)
def _ways(limits: tuple[Places, ...], room: Room) -> tuple[int, tuple[tuple[int, int, Room], ...]]:
    """The ways to give each card a slot, and their running total over the first card's places."""
    if not limits:
        return 1, ()
    total, choices, later = 0, [], limits[1:]
    for place in limits[0]:
        if room[place]:
            rest = (*room[:place], room[place] - 1, *room[place + 1 :])
            total += room[place] * _ways(later, rest)[0]
            choices.append((total, place, rest))
    return total, tuple(choices)
