"""What anyone sees of John O' Groats: everything, and the odds."""

from dataclasses import dataclass
from random import Random

from rules_engine.titles.john_o_groats import odds
from rules_engine.titles.john_o_groats.rules import Rolled, State, scores


@dataclass(frozen=True, slots=True)
class WinChance:
    """A chance from 0 to 1, and the same as an exact fraction: `169/324`."""

    value: float
    exact: str


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    # None once the game is over.
    to_move: int | None
    # How many cards of each number remain, the ones first.
    cards_left: tuple[int, ...]
    scores: tuple[int, ...]
    last_roll: Rolled | None
    win_chances: tuple[WinChance, ...]


def view(state: State, seat: int | None) -> View:
    chances = (odds.wins(state, 0), odds.wins(state, 1))
    return View(
        seat=seat,
        to_move=state.to_move,
        cards_left=state.cards_left,
        scores=scores(state),
        last_roll=state.last_roll,
        win_chances=tuple(WinChance(float(chance), str(chance)) for chance in chances),
    )


def imagine(seen: View, rng: Random) -> State:
    return State(seen.cards_left, seen.last_roll)
