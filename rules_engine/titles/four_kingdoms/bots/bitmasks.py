"""Sets of cards as bitmasks, with lookup tables that make them fast.

There are two bit orders. A *plain* mask has one bit for each card, in the order of `DECK`. A *ranked* mask
depends on which kingdom is royal (trumps), and orders the cards from weakest to strongest. In a ranked mask,
`cards & -cards` is the weakest card and `1 << cards.bit_length() - 1` is the strongest.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from rules_engine.titles.four_kingdoms.bots.worth import worth
from rules_engine.titles.four_kingdoms.cards import DECK, KINGDOM_OF, strength

Number = TypeVar("Number", int, float)

PLAIN = {card: 1 << place for place, card in enumerate(DECK)}
EVERY_CARD = (1 << len(DECK)) - 1
# A sum over a mask is looked up in two halves, which keeps each table to a few thousand entries.
SPLIT = 13
LOWER = (1 << SPLIT) - 1


def plain(cards: Iterable[str]) -> int:
    return sum(PLAIN[card] for card in cards)


def each(cards: int) -> Iterator[int]:
    """The single cards of a mask, lowest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


@dataclass(frozen=True, slots=True, eq=False)
class Ranking:
    """Lookup tables for one choice of royals. Masks are ranked unless their name says plain."""

    bit: dict[str, int]
    # The royals and the Wizard. Empty in a revolt.
    trumps: int
    # Maps the led card to a pair: the cards of its kingdom, and a map from the best card played so far to the
    # cards that beat it.
    battles: dict[int, tuple[int, dict[int, int]]]
    # Indexed by a mask's bit length: the mask's highest card, and the cards that would beat it without
    # trumping if it were led.
    tops: tuple[tuple[int, int], ...]
    plain_from_weakest: tuple[int, ...]
    _ranked: tuple[list[int], list[int]]
    worths: tuple[list[float], list[float]]

    def ranked(self, plain_cards: int) -> int:
        lower, upper = self._ranked
        return lower[plain_cards & LOWER] | upper[plain_cards >> SPLIT]

    def worth(self, plain_cards: int) -> float:
        lower, upper = self.worths
        return lower[plain_cards & LOWER] + upper[plain_cards >> SPLIT]

    def is_precious(self, card: int) -> bool:
        """Whether it is a trump or a King."""
        return bool(card & self.trumps) or not self.tops[card.bit_length()][1]

    def weakest(self, plain_cards: int, count: int) -> int:
        return sum([card for card in self.plain_from_weakest if card & plain_cards][:count])


@cache
def ranking(royals: str | None) -> Ranking:
    def sort_key(card: str) -> tuple[int, float]:
        return strength(card, None, royals), worth(card, royals)

    cards = sorted(DECK, key=sort_key)
    bit = {card: 1 << place for place, card in enumerate(cards)}
    by_kingdom = {led: _battle(bit, led, royals) for led in dict.fromkeys(KINGDOM_OF.values())}
    battles = {bit[card]: by_kingdom[KINGDOM_OF[card]] for card in cards}
    return Ranking(
        bit=bit,
        trumps=sum(bit[card] for card in cards if royals and KINGDOM_OF[card] in (royals, None)),
        battles=battles,
        tops=((0, 0), *((card, beats[card] & (kin or EVERY_CARD)) for card, (kin, beats) in battles.items())),
        plain_from_weakest=tuple(PLAIN[card] for card in cards),
        _ranked=_halves([bit[card] for card in DECK]),
        worths=_halves([worth(card, royals) for card in DECK]),
    )


def _battle(bit: dict[str, int], led: str | None, royals: str | None) -> tuple[int, dict[int, int]]:
    power = {bit[card]: strength(card, led, royals) for card in DECK}
    kin = sum(bit[card] for card in DECK if led and KINGDOM_OF[card] == led)
    return kin, {best: sum(card for card in power if power[card] > power[best]) for best in power}


def _halves(values: Sequence[Number]) -> tuple[list[Number], list[Number]]:
    return _subset_sums(values[:SPLIT]), _subset_sums(values[SPLIT:])


def _subset_sums(values: Sequence[Number]) -> list[Number]:
    sums: list[Number] = [0]
    for value in values:
        sums += [total + value for total in sums]
    return sums
