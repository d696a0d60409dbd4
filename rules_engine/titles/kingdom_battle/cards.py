"""Kingdom Battle's cards, written rank then suit (`10C`), and the text of its moves."""

from collections.abc import Iterable
from enum import StrEnum

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"H": "Hearts", "D": "Diamonds", "C": "Clubs", "S": "Spades"}
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

DRAW_DECK = "draw deck"
DRAW_DISCARD = "draw discard"
PASS = "pass"

_ORDER = {card: place for place, card in enumerate(DECK)}
_SPELLINGS = {card.lower(): card for card in DECK}
_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


class Power(StrEnum):
    """What a card does when it is played."""

    HEAL = "heal"
    RESTORE = "restore"
    BUILD = "build"
    DOUBLE = "double"
    ATTACK = "attack"
    RAID = "raid"
    BLOCK = "block"
    REFLECT = "reflect"
    SHIELD = "shield"


ATTACKS = (Power.ATTACK, Power.RAID)
_SUIT_POWERS = {"H": Power.HEAL, "D": Power.BUILD, "C": Power.ATTACK, "S": Power.BLOCK}
_SPECIAL_POWERS = {
    "AH": Power.RESTORE,
    "AD": Power.DOUBLE,
    "AC": Power.RAID,
    "AS": Power.SHIELD,
    **dict.fromkeys(("JS", "QS", "KS"), Power.REFLECT),
}


def power(card: str) -> Power:
    return _SPECIAL_POWERS.get(card) or _SUIT_POWERS[card[-1]]


def value(card: str) -> int:
    """Its number, or 10. The only Ace whose value counts is the Ace of Clubs, which attacks for 10."""
    rank = card[:-1]
    return int(rank) if rank.isdigit() else 10


def needs_target(card: str) -> bool:
    return power(card) in (Power.RESTORE, *ATTACKS)


def name(card: str) -> str:
    """`the Queen of Spades`."""
    rank = card[:-1]
    return f"the {_RANK_NAMES.get(rank, rank)} of {SUITS[card[-1]]}"


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """Sort by suit, then rank, so that the order does not reveal when a card was drawn."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Iterable[str], card: str) -> tuple[str, ...]:
    return tuple(other for other in cards if other != card)


def spell(text: str) -> str:
    return " ".join(_SPELLINGS.get(word, word) for word in text.split())


def card_and_target(move: str, seat: int) -> tuple[str, int]:
    """The card and target seat of a legal `play` or `discard`. The target defaults to `seat`."""
    _, card, *target = move.split()
    return card, int(target[0]) if target else seat
