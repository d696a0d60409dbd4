"""The state of John O' Groats, its one event and its one move."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_engine.protocol import Chance, Moves, Options, Outcome, Reason, Seats, Step, to_all

ROLL = "roll"
FACES = 6
SUITS = 6
REASONS = {
    "no_card": Reason(
        "The other side rolled a number with no card left.",
        to_loser="You rolled a number with no card left.",
        about_loser="{loser} rolled a number with no card left.",
    ),
}


@dataclass(frozen=True, slots=True)
class Rolled:
    """A roll. `removed` is false if it found no card; `left` is how many of that number remain."""

    seat: Annotated[int, "The seat that rolled."]
    number: Annotated[int, "The roll, from 1 to 6."]
    removed: Annotated[bool, "False if no card of that number was left, which loses the game."]
    left: Annotated[int, "How many cards of that number remain."]


@dataclass(frozen=True, slots=True)
class State:
    # How many cards of each number remain, the ones first.
    cards_left: tuple[int, ...] = (SUITS,) * FACES
    last_roll: Rolled | None = None

    @property
    def removed(self) -> int:
        return SUITS * FACES - sum(self.cards_left)

    @property
    def loser(self) -> int | None:
        return self.last_roll.seat if self.last_roll and not self.last_roll.removed else None

    @property
    def to_move(self) -> int | None:
        return self.removed % 2 if self.loser is None else None


def without_one(cards_left: tuple[int, ...], number: int) -> tuple[int, ...]:
    return tuple(count - (face == number) for face, count in enumerate(cards_left, 1))


def start(players: int, options: Options, chance: Chance) -> Step[State]:
    return Step(State())


def waiting_on(state: State) -> Seats:
    return () if state.to_move is None else (state.to_move,)


def legal_moves(state: State, seat: int) -> Moves:
    return (ROLL,) if seat == state.to_move else ()


def apply(state: State, seat: int, move: str, chance: Chance) -> Step[State]:
    number = chance.die()
    found = state.cards_left[number - 1] > 0
    cards_left = without_one(state.cards_left, number) if found else state.cards_left
    roll = Rolled(seat, number, removed=found, left=cards_left[number - 1])
    return Step(replace(state, cards_left=cards_left, last_roll=roll), (to_all(roll),))


def scores(state: State) -> tuple[int, ...]:
    return ((state.removed + 1) // 2, state.removed // 2)


def outcome(state: State) -> Outcome | None:
    if state.loser is None:
        return None
    return Outcome.of((1 - state.loser,), "no_card", REASONS)
