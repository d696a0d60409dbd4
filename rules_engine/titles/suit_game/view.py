"""What a seat knows in the Suit Game: everything but the others' sealed choices."""

from dataclasses import dataclass
from random import Random

from rules_engine.titles.suit_game.rules import scores
from rules_engine.titles.suit_game.state import RANKS, SUITS, State, Ties, Trick


@dataclass(frozen=True, slots=True)
class SeatView:
    suit: str
    score: int
    has_chosen: bool
    # Low to high. Another seat's sealed card stays here until the reveal; the viewer's own does not.
    remaining: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    ties: Ties
    # From 1. It stays at 13 once the game is over.
    trick_number: int
    seats: tuple[SeatView, ...]
    # The viewer's own sealed card.
    choice: str | None
    pot: int
    tricks: tuple[Trick, ...]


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
