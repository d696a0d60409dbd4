"""Making pairs from the entries to a tournament with fixed partners."""

from collections.abc import Mapping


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


def pairs(wishes: Mapping[int, int | None]) -> list[tuple[int, ...]]:
    """The agreed pairs, then the others two by two in order of entry. The last may be alone."""
    chosen, alone = agreed(wishes)
    return [*chosen, *(tuple(alone[index : index + 2]) for index in range(0, len(alone), 2))]
