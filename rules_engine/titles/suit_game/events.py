"""What happens in the Suit Game."""

from dataclasses import dataclass

from rules_engine.titles.suit_game.state import Trick


@dataclass(frozen=True, slots=True)
class CardChosen:
    seat: int


@dataclass(frozen=True, slots=True)
class ChoiceSealed:
    """For the chooser alone."""

    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class TrickRevealed:
    trick: Trick


Event = CardChosen | ChoiceSealed | TrickRevealed
TYPES = (CardChosen, ChoiceSealed, TrickRevealed)
