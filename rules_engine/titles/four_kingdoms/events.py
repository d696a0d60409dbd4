"""What can happen. An event is public unless its docstring names its audience."""

from dataclasses import dataclass

from rules_engine.protocol import Seats
from rules_engine.titles.four_kingdoms.cards import Cards
from rules_engine.titles.four_kingdoms.state import Play, RoundResult


@dataclass(frozen=True, slots=True)
class DrewForDealer:
    draws: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class RoundDealt:
    number: int
    dealer: int
    face_up: str


@dataclass(frozen=True, slots=True)
class Charmed:
    """The dealer took the Wizard, and `face_up` was turned up in its place."""

    dealer: int
    face_up: str


@dataclass(frozen=True, slots=True)
class HandDealt:
    """For the seat alone. It follows any `Charmed`, so it never shows the blind card."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class FaceUpTurnedDown:
    card: str


@dataclass(frozen=True, slots=True)
class Crowned:
    seat: int
    royals: str
    crusade: bool


@dataclass(frozen=True, slots=True)
class Revolted:
    seat: int
    crusade: bool


@dataclass(frozen=True, slots=True)
class SatOut:
    seat: int


@dataclass(frozen=True, slots=True)
class FaceUpTaken:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: int


@dataclass(frozen=True, slots=True)
class CardPutAway:
    """For the dealer alone: which card was discarded."""

    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class Plagued:
    seat: int


@dataclass(frozen=True, slots=True)
class CardsSwapped:
    """For the seat alone: the cards that it gave up and received in its Plague."""

    seat: int
    given_up: Cards
    received: Cards


@dataclass(frozen=True, slots=True)
class CardPlayed:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class BattleWon:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class RoundScored:
    result: RoundResult


@dataclass(frozen=True, slots=True)
class TheftTried:
    """For the seat's team alone."""

    seat: int


@dataclass(frozen=True, slots=True)
class WatchKept:
    """For the seat's team alone."""

    seat: int


@dataclass(frozen=True, slots=True)
class TheftCaught:
    thieves: Seats


@dataclass(frozen=True, slots=True)
class DealStolen:
    dealer: int
    skipped: int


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
