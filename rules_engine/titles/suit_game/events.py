"""What happens in the Suit Game."""

from dataclasses import dataclass
from typing import Annotated

from rules_engine.titles.suit_game.state import Trick


@dataclass(frozen=True, slots=True)
class CardChosen:
    seat: Annotated[int, "The seat that sealed a card."]


@dataclass(frozen=True, slots=True)
class ChoiceSealed:
    """For the chooser alone."""

    seat: Annotated[int, "The seat that chose."]
    card: Annotated[str, "The rank that it sealed."]


@dataclass(frozen=True, slots=True)
class TrickRevealed:
    trick: Annotated[Trick, "The cards, and who took them."]


Event = CardChosen | ChoiceSealed | TrickRevealed
TYPES = (CardChosen, ChoiceSealed, TrickRevealed)
