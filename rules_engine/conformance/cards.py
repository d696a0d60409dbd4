"""How a game tells the suite where its cards are and who may see them. It follows the rules, not the view."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

# Every seat, and a spectator.
EVERYONE = (0, 1, 2, 3, None)


@dataclass(frozen=True)
class Pile:
    name: str
    cards: tuple[str, ...]
    seen_by: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class Cards:
    # Given a state, every card exactly once.
    piles: Callable[[Any], Sequence[Pile]]
    # The state's fields that hold cards that some viewer has never seen.
    secret_fields: tuple[str, ...] = ()
    # Given a state, cards that everyone has seen, though they may now be in a hidden pile.
    shown: Callable[[Any], Iterable[str]] = lambda state: ()
    # Given a state and a move, whether the others learn only the move's first word.
    conceals: Callable[[Any, str], bool] = lambda state, move: False
    # The view's fields that list unseen cards without saying where they are.
    tallies: tuple[str, ...] = ()


def hands(held: Iterable[tuple[str, ...]]) -> list[Pile]:
    """A pile for each seat, which only that seat sees."""
    return [Pile(f"hand {seat}", hand, (seat,)) for seat, hand in enumerate(held)]
