"""What can happen. An event is public unless its docstring names its audience."""

from dataclasses import dataclass
from typing import Annotated

from rules_engine.protocol import Seats
from rules_engine.titles.four_kingdoms.cards import Cards
from rules_engine.titles.four_kingdoms.state import Play, RoundResult


@dataclass(frozen=True, slots=True)
class DrewForDealer:
    draws: Annotated[tuple[Play, ...], "The card that each seat still in the draw took. The lowest deals."]


@dataclass(frozen=True, slots=True)
class RoundDealt:
    number: Annotated[int, "The round, from 1."]
    dealer: Annotated[int, "The seat that dealt."]
    face_up: Annotated[str, "The card that was turned up."]


@dataclass(frozen=True, slots=True)
class Charmed:
    """The dealer took the Wizard, and `face_up` was turned up in its place."""

    dealer: Annotated[int, "The seat that took the Wizard."]
    face_up: Annotated[str, "The card turned up in its place."]


@dataclass(frozen=True, slots=True)
class HandDealt:
    """For the seat alone. It follows any `Charmed`, so it never shows the blind card."""

    seat: Annotated[int, "The seat whose hand it is."]
    cards: Annotated[Cards, "Its cards."]


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Annotated[int, "The seat that passed."]


@dataclass(frozen=True, slots=True)
class FaceUpTurnedDown:
    card: Annotated[str, "The card that nobody crowned."]


@dataclass(frozen=True, slots=True)
class Crowned:
    seat: Annotated[int, "The seat that crowned."]
    royals: Annotated[str, "The kingdom that it crowned."]
    crusade: Annotated[bool, "Whether it fights alone."]


@dataclass(frozen=True, slots=True)
class Revolted:
    seat: Annotated[int, "The dealer, who called a round with no royals."]
    crusade: Annotated[bool, "Whether it fights alone."]


@dataclass(frozen=True, slots=True)
class SatOut:
    seat: Annotated[int, "The crusader's partner, who plays no cards this round."]


@dataclass(frozen=True, slots=True)
class FaceUpTaken:
    seat: Annotated[int, "The dealer."]
    card: Annotated[str, "The card that it picked up."]


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: Annotated[int, "The dealer, who put a card away face down."]


@dataclass(frozen=True, slots=True)
class CardPutAway:
    """For the dealer alone: which card was discarded."""

    seat: Annotated[int, "The dealer."]
    card: Annotated[str, "The card that it discarded."]


@dataclass(frozen=True, slots=True)
class Plagued:
    seat: Annotated[int, "The seat that traded cards for the face-down deck."]


@dataclass(frozen=True, slots=True)
class CardsSwapped:
    """For the seat alone: the cards that it gave up and received in its Plague."""

    seat: Annotated[int, "The seat that plagued."]
    given_up: Annotated[Cards, "The cards that are now the face-down deck."]
    received: Annotated[Cards, "The cards that were the face-down deck."]


@dataclass(frozen=True, slots=True)
class CardPlayed:
    seat: Annotated[int, "The seat that played."]
    card: Annotated[str, "The card that it played."]


@dataclass(frozen=True, slots=True)
class BattleWon:
    seat: Annotated[int, "The seat that won, and leads next."]
    card: Annotated[str, "The winning card."]


@dataclass(frozen=True, slots=True)
class RoundScored:
    result: Annotated[RoundResult, "The round's line of the score sheet."]


@dataclass(frozen=True, slots=True)
class TheftTried:
    """For the seat's team alone."""

    seat: Annotated[int, "The seat that spent a theft."]


@dataclass(frozen=True, slots=True)
class WatchKept:
    """For the seat's team alone."""

    seat: Annotated[int, "The seat that spent a watch."]


@dataclass(frozen=True, slots=True)
class TheftCaught:
    thieves: Annotated[Seats, "The seats of the team whose theft failed."]


@dataclass(frozen=True, slots=True)
class DealStolen:
    dealer: Annotated[int, "The seat that deals next."]
    skipped: Annotated[int, "The seat that would have dealt."]


EVENT_TYPES = (
    DrewForDealer,
    RoundDealt,
    Charmed,
    HandDealt,
    Passed,
    FaceUpTurnedDown,
    Crowned,
    Revolted,
    SatOut,
    FaceUpTaken,
    Discarded,
    CardPutAway,
    Plagued,
    CardsSwapped,
    CardPlayed,
    BattleWon,
    RoundScored,
    TheftTried,
    WatchKept,
    TheftCaught,
    DealStolen,
)
