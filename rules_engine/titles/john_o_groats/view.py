"""What anyone sees of John O' Groats: everything, and the odds."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from rules_engine.titles.john_o_groats import odds
from rules_engine.titles.john_o_groats.rules import Rolled, State, scores


@dataclass(frozen=True, slots=True)
class WinChance:
    """A chance from 0 to 1, and the same as an exact fraction: `169/324`."""

    value: Annotated[float, "From 0 to 1."]
    exact: Annotated[str, "The same as a fraction, such as `169/324`."]


@dataclass(frozen=True, slots=True)
class View:
    seat: Annotated[int | None, "The viewer's seat. Null for a spectator."]
    to_move: Annotated[int | None, "The seat to roll. Null once the game is over."]
    cards_left: Annotated[tuple[int, ...], "How many cards of each number remain, the ones first."]
    scores: Annotated[tuple[int, ...], "By seat, the cards that it has removed."]
    last_roll: Annotated[Rolled | None, "The latest roll. Null before the first."]
    win_chances: Annotated[tuple[WinChance, ...], "By seat, its chance of winning from here."]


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
