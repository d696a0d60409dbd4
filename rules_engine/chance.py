"""Sources of chance: a table's secret seed, and a plain generator for bots and tests."""

import hashlib
import hmac
import struct
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import TypeVar

Item = TypeVar("Item")
# Given n, a uniform number from 0 to n - 1.
Picker = Callable[[int], int]


def take(items: Sequence[Item], wanted: int, pick: Picker) -> tuple[Item, ...]:
    """`wanted` items, each picked uniformly from those still left."""
    left = list(items)
    return tuple(left.pop(pick(len(left))) for _ in range(wanted))


class LoggedChance:
    """Turns uniform numbers into chance results, and keeps each result's line for the log."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def picker(self) -> Picker:
        """The numbers for the next result."""
        raise NotImplementedError

    def die(self) -> int:
        return int(self._result("die", "123456", 1)[0])

    def deck(self, cards: Sequence[str]) -> tuple[str, ...]:
        return self._result("deck", cards, len(cards))

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return self._result("draw", cards, count)

    def blind(self, cards: Sequence[str]) -> str:
        return self._result("blind", cards, 1)[0]

    def _result(self, kind: str, items: Sequence[str], wanted: int) -> tuple[str, ...]:
        # Sorting makes a result depend on which cards there are, not on how a game holds them.
        taken = take(sorted(items), wanted, self.picker())
        self.lines.append(" ".join((kind, *taken)))
        return taken


class RandomChance(LoggedChance):
    """Chance for simulated games. A live table never uses it."""

    def __init__(self, rng: Random) -> None:
        super().__init__()
        self._rng = rng

    def picker(self) -> Picker:
        return self._rng.randrange


class SeededChance(LoggedChance):
    """A table's chance. Result number `drawn` of a game depends only on the key and that number."""

    def __init__(self, key: bytes, drawn: int = 0) -> None:
        super().__init__()
        self._key = key
        self._drawn = drawn

    def picker(self) -> Picker:
        return keyed_picker(self._key, f"chance:{self._drawn + len(self.lines)}")


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def table_key(seed: bytes, entropy: Sequence[str] = ()) -> bytes:
    """Mix the players' entropy into the seed. Each text is length-prefixed, so lists cannot collide."""
    parts = (text.encode() for text in entropy)
    return hmac.digest(seed, b"".join(b"%d:%s" % (len(part), part) for part in parts), "sha256")


def keyed_picker(key: bytes, label: str) -> Picker:
    """Uniform numbers from HMAC-SHA-256 in counter mode."""
    words = _words(key, label)

    def pick(bound: int) -> int:
        # Rejection sampling: words at or above the limit would bias the result towards small numbers.
        limit = 2**32 - 2**32 % bound
        return next(word for word in words if word < limit) % bound

    return pick


def _words(key: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{label}:{block}".encode(), "sha256"))


def random_seating(key: bytes, sides: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """Shuffle the seats: item N is the seat given to the Nth player listed. Partners stay partners."""
    pick = keyed_picker(key, "seating")
    seat_of: dict[int, int] = {}
    for listed, seats in zip(sides, take(sides, len(sides), pick), strict=True):
        seat_of.update(zip(listed, take(seats, len(seats), pick), strict=True))
    return tuple(seat_of[place] for place in sorted(seat_of))
