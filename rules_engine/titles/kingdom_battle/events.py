"""What happens in Kingdom Battle. Events are public unless they say otherwise."""

from dataclasses import dataclass
from typing import get_args

from rules_engine.titles.kingdom_battle.effects import Effect


@dataclass(frozen=True, slots=True)
class CardsDealt:
    first_discard: str


@dataclass(frozen=True, slots=True)
class HandReceived:
    """For that seat alone."""

    seat: int
    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Reshuffled:
    count: int


@dataclass(frozen=True, slots=True)
class CardDrawn:
    seat: int


@dataclass(frozen=True, slots=True)
class CardReceived:
    """For that seat alone."""

    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class DiscardTaken:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class CardPlayed:
    seat: int
    card: str
    # The seat itself, unless the move named another.
    target: int
    effect: Effect


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class CardDiscarded:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class SeatFell:
    seat: int
    # It left the game, rather than losing its last HP to a card.
    forfeited: bool


Event = (
    CardsDealt
    | HandReceived
    | Reshuffled
    | CardDrawn
    | CardReceived
    | DiscardTaken
    | CardPlayed
    | Passed
    | CardDiscarded
    | SeatFell
)
TYPES = get_args(Event)
