"""The Suit Game's cards and state. A card is its rank, since each seat has a suit to itself."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
LOW_CARDS = RANKS[:3]
COURT_CARDS = RANKS[-3:]
SUITS = ("spades", "hearts", "diamonds", "clubs")


class Ties(StrEnum):
    CARRY = "carry"
    DISCARD = "discard"


@dataclass(frozen=True, slots=True)
class Trick:
    """A revealed trick, and why it went as it did."""

    number: Annotated[int, "From 1 to 13."]
    cards: Annotated[tuple[str, ...], "By seat, the rank that it played."]
    knocked_out: Annotated[tuple[int, ...], "The seats whose J, Q or K met an A, 2 or 3."]
    highest: Annotated[tuple[int, ...], "The seats with the highest card left: the winner, or all who tied."]
    winner: Annotated[int | None, "The seat that took it. Null after a tie."]
    cards_won: Annotated[int, "What the winner took, the pot included."]
    pot_after: Annotated[int, "The cards that wait for the winner of a later trick."]


@dataclass(frozen=True, slots=True)
class State:
    ties: Ties
    # Each seat's sealed card in the present trick.
    choices: tuple[str | None, ...]
    tricks: tuple[Trick, ...] = ()

    @property
    def over(self) -> bool:
        return len(self.tricks) == len(RANKS)

    @property
    def pot(self) -> int:
        return self.tricks[-1].pot_after if self.tricks else 0

    def unrevealed(self, seat: int) -> tuple[str, ...]:
        """The seat's cards as everyone knows them: a sealed choice is still among them."""
        revealed = {trick.cards[seat] for trick in self.tricks}
        return tuple(rank for rank in RANKS if rank not in revealed)
