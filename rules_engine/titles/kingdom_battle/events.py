"""What happens in Kingdom Battle. Events are public unless they say otherwise."""

from dataclasses import dataclass
from typing import Annotated, get_args

from rules_engine.titles.kingdom_battle.effects import Effect


@dataclass(frozen=True, slots=True)
class CardsDealt:
    first_discard: Annotated[str, "The card turned up to begin the discards."]


@dataclass(frozen=True, slots=True)
class HandReceived:
    """For that seat alone."""

    seat: Annotated[int, "The seat whose hand it is."]
    cards: Annotated[tuple[str, ...], "Its opening cards."]


@dataclass(frozen=True, slots=True)
class Reshuffled:
    count: Annotated[int, "How many discards became the new draw pile."]


@dataclass(frozen=True, slots=True)
class CardDrawn:
    seat: Annotated[int, "The seat that drew from the draw pile."]


@dataclass(frozen=True, slots=True)
class CardReceived:
    """For that seat alone."""

    seat: Annotated[int, "The seat that drew."]
    card: Annotated[str, "The card that it got."]


@dataclass(frozen=True, slots=True)
class DiscardTaken:
    seat: Annotated[int, "The seat that took the top discard."]
    card: Annotated[str, "The card that it took."]


@dataclass(frozen=True, slots=True)
class CardPlayed:
    seat: Annotated[int, "The seat that played."]
    card: Annotated[str, "The card, such as `AH` or `10C`."]
    target: Annotated[int, "The seat itself, unless the move named another."]
    effect: Annotated[Effect, "What the card did."]


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Annotated[int, "The seat that played no card."]


@dataclass(frozen=True, slots=True)
class CardDiscarded:
    seat: Annotated[int, "The seat that held too many cards."]
    card: Annotated[str, "The card that it laid down, to no effect."]


@dataclass(frozen=True, slots=True)
class SeatFell:
    seat: Annotated[int, "The seat that is out."]
    forfeited: Annotated[bool, "It left the game, rather than losing its last HP to a card."]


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
