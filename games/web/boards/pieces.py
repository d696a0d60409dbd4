"""What several boards share: the playing card, the die and an offered move. See `boards/parts.html`."""

from dataclasses import dataclass
from functools import cache

from django.template.loader import render_to_string

from games.web.boards import BoardInput

_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
# How many pips stand in each row of a card.
_PIP_ROWS = {
    "A": (1,),
    "1": (1,),
    "2": (2,),
    "3": (1, 2),
    "4": (2, 2),
    "5": (2, 1, 2),
    "6": (3, 3),
    "7": (2, 3, 2),
    "8": (3, 2, 3),
    "9": (3, 3, 3),
    "10": (3, 4, 3),
}
# The size of a pip, by the number of pips in the longest row or column.
_PIP_SIZES = {1: 38, 2: 22, 3: 16, 4: 14}
# The centre of the area below the corner index, on a card of 60 by 84 units.
_PIPS_X, _PIPS_Y = 30, 54


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


@dataclass(frozen=True)
class Pip:
    x: int
    y: int
    size: int


@dataclass(frozen=True)
class Face:
    rank: str
    # Named as in the sprite: "hearts".
    suit: str

    @classmethod
    def of(cls, card: str) -> "Face":
        """Parses a card written as its rank and then its suit, such as `10C`."""
        return cls(card[:-1], _SUITS[card[-1]])

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {self.suit.title()}"

    @property
    def picture(self) -> str:
        return picture(self)

    @property
    def pips(self) -> list[Pip]:
        """Empty for a court card, which has a portrait."""
        rows = _PIP_ROWS.get(self.rank)
        if rows is None:
            return []
        size = _PIP_SIZES[max(len(rows), *rows)]
        top = _PIPS_Y - len(rows) * size // 2
        return [
            Pip(_PIPS_X - count * size // 2 + place * size + 1, top + row * size + 1, size - 2)
            for row, count in enumerate(rows)
            for place in range(count)
        ]


@cache
def picture(face: Face | None) -> str:
    """A card's markup, or a back's. It is rendered once, because a template for each card is slow."""
    return render_to_string("boards/parts.html#card", {"face": face})


@dataclass(frozen=True)
class Offer:
    move: str
    label: str


def offer(scene: BoardInput, move: str) -> Offer | None:
    """The move, if the viewer can make it now."""
    return Offer(move, scene.labels[move]) if move in scene.labels else None
