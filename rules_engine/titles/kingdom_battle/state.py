"""Kingdom Battle's state and its limits."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

FULL_HP = 20
OPENING_KP = 5
WINNING_KP = 50
RAIDED_KP = 5
OPENING_HAND = 5
HAND_LIMIT = 7
TURN_LIMIT = 200


class Phase(StrEnum):
    DRAW = "draw"
    PLAY = "play"
    DISCARD = "discard"
    OVER = "over"


class Ending(StrEnum):
    KINGDOM_POINTS = "kingdom_points"
    LAST_ALIVE = "last_alive"
    FELL_TOGETHER = "fell_together"
    TURN_LIMIT = "turn_limit"


@dataclass(frozen=True, slots=True)
class Result:
    winners: Annotated[tuple[int, ...], "The seats that won."]
    ending: Annotated[Ending, "How the game ended."]


@dataclass(frozen=True, slots=True)
class Kingdom:
    """A seat's points and defences, all of them public."""

    hp: Annotated[int, "Health Points, at most 20. At 0 the seat is out."] = FULL_HP
    kp: Annotated[int, "Kingdom Points. Reaching 50 wins."] = OPENING_KP
    block: Annotated[int, "The damage that its block can still absorb."] = 0
    reflection: Annotated[bool, "Whether it sends half of each attack back, until its next turn."] = False
    shield: Annotated[bool, "Whether it stops the next attack whole."] = False

    @property
    def alive(self) -> bool:
        return self.hp > 0

    def hurt(self, damage: int) -> "Kingdom":
        return replace(self, hp=self.hp - damage) if damage < self.hp else Kingdom(hp=0, kp=self.kp)


Kingdoms = tuple[Kingdom, ...]


@dataclass(frozen=True, slots=True)
class State:
    spent_cards: bool
    kingdoms: Kingdoms
    # A seat that is out keeps its cards here, where nobody can reach them.
    hands: tuple[tuple[str, ...], ...]
    # From the top down.
    draw_pile: tuple[str, ...]
    # From the bottom up.
    discards: tuple[str, ...]
    # For each shuffle, oldest first: the cards in it that nobody has seen face up since. Views count cards by
    # this.
    shuffles: tuple[tuple[str, ...], ...]
    # The discards that cannot be taken. Always empty without `spent_cards`.
    spent: tuple[str, ...] = ()
    turn_number: int = 1
    mover: int = 0
    phase: Phase = Phase.DRAW
    result: Result | None = None

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(seat for seat, kingdom in enumerate(self.kingdoms) if kingdom.alive)

    @property
    def can_take_discard(self) -> bool:
        return bool(self.discards) and self.discards[-1] not in self.spent

    def with_hand(self, hand: tuple[str, ...]) -> "State":
        """The mover holds these cards instead."""
        return replace(self, hands=(*self.hands[: self.mover], hand, *self.hands[self.mover + 1 :]))
