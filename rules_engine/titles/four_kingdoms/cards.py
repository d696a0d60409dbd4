"""The 25 cards: their order, their names, which may be played and which wins a battle."""

from collections.abc import Iterable, Sequence

Cards = tuple[str, ...]

KINGDOMS = ("red", "yellow", "blue", "green")
RANKS = ("peasant", "blacksmith", "friar", "knight", "queen", "king")
WIZARD = "wizard"
DECK: Cards = (*(f"{kingdom}-{rank}" for kingdom in KINGDOMS for rank in RANKS), WIZARD)

KINGDOM_OF: dict[str, str | None] = {card: None if card == WIZARD else card.split("-")[0] for card in DECK}
# From 0 for a Peasant. The Wizard is highest, as it is in the draw for first dealer.
RANK_OF = {card: len(RANKS) if card == WIZARD else RANKS.index(card.split("-")[1]) for card in DECK}
KING = RANKS.index("king")

_PLACE = {card: place for place, card in enumerate(DECK)}


def in_order(cards: Iterable[str]) -> Cards:
    """By kingdom, then rank, with the Wizard last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Cards, *gone: str) -> Cards:
    return tuple(card for card in cards if card not in gone)


def card_name(card: str) -> str:
    """`Red King`."""
    return card.replace("-", " ").title()


def playable(hand: Cards, led: str | None) -> Cards:
    """The cards that may be played: those of the led kingdom, if the hand has any."""
    if led is None:
        return hand
    return tuple(card for card in hand if KINGDOM_OF[card] == led) or hand


def strength(card: str, led: str | None, royals: str | None) -> int:
    """A card's strength in a battle. A card of strength 0 cannot win. `led` is None if the Wizard was led."""
    if card == WIZARD:
        return 20
    kingdom, rank = KINGDOM_OF[card], RANK_OF[card]
    # In a revolt the led King outranks the Wizard, and any King does if the Wizard was led.
    ruling = royals or led or kingdom
    if rank == KING and kingdom == ruling:
        return 21
    if kingdom == royals:
        return 10 + rank
    return 1 + rank if kingdom == led else 0


def best_card(cards: Sequence[str], royals: str | None) -> str:
    """The winner among cards in the order played. Of two equal Kings, the first wins."""
    led = KINGDOM_OF[cards[0]]
    return max(cards, key=lambda card: strength(card, led, royals))
