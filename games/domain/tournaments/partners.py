"""Making pairs from the entries to a tournament with fixed partners."""

from collections.abc import Collection, Mapping


def agreed(wishes: Mapping[int, int | None]) -> tuple[list[tuple[int, int]], list[int]]:
    """The pairs, and those who will play with anyone. `wishes` has each person's choice, in order of entry.

    Someone is in neither list if the partner whom they named has not entered, or is with somebody else.
    """
    pairs: list[tuple[int, int]] = []
    taken: set[int] = set()
    for person, wish in wishes.items():
        if wish is None or wish not in wishes or person in taken or wish in taken:
            continue
        if wishes[wish] in (person, None):
            pairs.append((person, wish))
            taken.update((person, wish))
    return pairs, [person for person, wish in wishes.items() if wish is None and person not in taken]


def pairs(wishes: Mapping[int, int | None], apart: Collection[frozenset[int]] = ()) -> list[tuple[int, ...]]:
    """The agreed pairs, then the others two by two in order of entry, and last any who are left alone.

    Two who must be kept `apart` could never sit at one table, so they are never a pair.
    """
    allowed = {one: wish for one, wish in wishes.items() if frozenset((one, wish)) not in apart}
    chosen, free = agreed(allowed)
    alone = []
    while free:
        one = free.pop(0)
        other = next((other for other in free if frozenset((one, other)) not in apart), None)
        if other is None:
            alone.append((one,))
        else:
            free.remove(other)
            chosen.append((one, other))
    return [*chosen, *alone]
