"""What a seat knows in the Suit Game: everything but the others' sealed choices."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from rules_engine.titles.suit_game.rules import scores
from rules_engine.titles.suit_game.state import RANKS, SUITS, State, Ties, Trick


@dataclass(frozen=True, slots=True)
class SeatView:
    suit: Annotated[str, "The suit that it holds."]
    score: Annotated[int, "The cards that it has won."]
    has_chosen: Annotated[bool, "Whether it has sealed a card for this trick."]
    remaining: Annotated[
        tuple[str, ...], "Its ranks, low to high. Another seat's sealed card stays here until the reveal."
    ]


@dataclass(frozen=True, slots=True)
class View:
    seat: Annotated[int | None, "The viewer's seat. Null for a spectator."]
    ties: Annotated[Ties, "Whether a tied trick's cards are carried in a pot, or discarded."]
    trick_number: Annotated[int, "From 1. It stays at 13 once the game is over."]
    seats: Annotated[tuple[SeatView, ...], "By seat, what the viewer knows of it."]
    choice: Annotated[str | None, "The viewer's own sealed card. Null until it has chosen."]
    pot: Annotated[int, "The cards from tied tricks that the next winner takes too."]
    tricks: Annotated[tuple[Trick, ...], "The revealed tricks, in order."]


def view(state: State, seat: int | None) -> View:
    choice = None if seat is None else state.choices[seat]
    seats = tuple(
        SeatView(
            suit=SUITS[other],
            score=score,
            has_chosen=state.choices[other] is not None,
            remaining=tuple(card for card in state.unrevealed(other) if (other, card) != (seat, choice)),
        )
        for other, score in enumerate(scores(state))
    )
    return View(
        seat=seat,
        ties=state.ties,
        trick_number=min(len(state.tricks) + 1, len(RANKS)),
        seats=seats,
        choice=choice,
        pot=state.pot,
        tricks=state.tricks,
    )


def imagine(seen: View, rng: Random) -> State:
    def choice(seat: int, shown: SeatView) -> str | None:
        if seat == seen.seat:
            return seen.choice
        return rng.choice(shown.remaining) if shown.has_chosen else None

    return State(seen.ties, tuple(choice(seat, shown) for seat, shown in enumerate(seen.seats)), seen.tricks)
