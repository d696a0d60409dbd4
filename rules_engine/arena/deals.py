"""Chance for the arena, where a deal must come out the same however the bots play it."""

from collections import Counter
from collections.abc import Sequence
from random import Random


class Deal:
    """A source of chance with a separate sequence for each kind of result.

    So the third shuffle is the same however many dice or draws came before it.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._used: Counter[str] = Counter()
        self._dice = Random(f"{name}:die")

    def die(self) -> int:
        return self._dice.randint(1, 6)

    def deck(self, cards: Sequence[str]) -> tuple[str, ...]:
        return self._shuffled("deck", cards)

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return self._shuffled("draw", cards)[:count]

    def blind(self, cards: Sequence[str]) -> str:
        return self._shuffled("blind", cards)[0]

    def _shuffled(self, kind: str, cards: Sequence[str]) -> tuple[str, ...]:
        self._used[kind] += 1
        shuffled = sorted(cards)
        Random(f"{self._name}:{kind}:{self._used[kind]}").shuffle(shuffled)
        return tuple(shuffled)
