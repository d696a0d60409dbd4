"""Deals cards at random into places of fixed size, when some cards are not allowed in some places."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

# The indexes of some places.
Places = tuple[int, ...]
# By place, how many cards it still takes.
Room = tuple[int, ...]


def scatter(allowed: Mapping[str, Places], room: Room, rng: Random) -> list[list[str]]:
    """The cards dealt to each place. Every valid deal is equally likely, without rejection sampling."""
    open_places = sum(map(bool, room))
    free = [card for card, places in allowed.items() if len(places) == open_places]
    # The most constrained cards go first, which leaves `_ways` fewer cases to count.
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


# Large enough for every case that one view can lead to, so that a search counts each only once.
@lru_cache(maxsize=2**14)
def _ways(limits: tuple[Places, ...], room: Room) -> tuple[int, tuple[tuple[int, int, Room], ...]]:
    """Count the ways to give each card a free slot. `limits` has each card's allowed places.

    Also returns the first card's choices, each as (running total of ways, place, room left).
    """
    if not limits:
        return 1, ()
    total, choices, later = 0, [], limits[1:]
    for place in limits[0]:
        if room[place]:
            rest = (*room[:place], room[place] - 1, *room[place + 1 :])
            total += room[place] * _ways(later, rest)[0]
            choices.append((total, place, rest))
    return total, tuple(choices)
