"""High Card: a whole game for Kingpost, with a shuffle and hidden cards.

Two seats get a card each. In turn, each may `keep` it, or `change` it: throw it away face up and take the
top card of the deck. The higher card wins.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from rules_engine.phrases import listing, quoted
from rules_engine.protocol import (
    Chance,
    Game,
    Names,
    Options,
    Outcome,
    Reason,
    Step,
    Wording,
    to_all,
    to_seats,
)
from rules_engine.sentences import say

CARDS = ("nine", "ten", "jack", "queen", "king", "ace")
MOVES = ("keep", "change")
REASONS = {"higher": Reason("The higher card wins.")}


@dataclass(frozen=True, slots=True)
class State:
    held: tuple[str, ...]
    deck: tuple[str, ...]
    thrown: tuple[str, ...] = ()
    turn: int | None = 0


@dataclass(frozen=True, slots=True)
class View:
    held: Annotated[tuple[str | None, ...], "By seat, its card. Null for one that the viewer cannot see."]
    thrown: Annotated[tuple[str, ...], "The cards thrown away face up, in order."]
    turn: Annotated[int | None, "The seat to move. Null once the game is over."]


@dataclass(frozen=True, slots=True)
class Took:
    seat: Annotated[int, "The seat that got a card, and alone is told."]
    card: Annotated[str, "The card that it got."]


@dataclass(frozen=True, slots=True)
class Chose:
    seat: Annotated[int, "The seat that moved."]
    thrown: Annotated[str | None, "The card that it threw away. Null if it kept its card."]


def start(players: int, options: Options, chance: Chance) -> Step[State]:
    cards = chance.deck(CARDS)
    dealt = tuple(to_seats(Took(seat, cards[seat]), seat) for seat in range(players))
    return Step(State(cards[:players], cards[players:]), dealt)


def apply(state: State, seat: int, move: str, chance: Chance) -> Step[State]:
    turn = 1 if seat == 0 else None
    if move == "keep":
        return Step(replace(state, turn=turn), (to_all(Chose(seat, None)),))
    old, new = state.held[seat], state.deck[0]
    held = tuple(new if card == old else card for card in state.held)
    events = (to_all(Chose(seat, old)), to_seats(Took(seat, new), seat))
    return Step(State(held, state.deck[1:], (*state.thrown, old), turn), events)


def scores(state: State) -> tuple[int, ...]:
    best = max(state.held, key=CARDS.index)
    return tuple(int(state.turn is None and card == best) for card in state.held)


def outcome(state: State) -> Outcome | None:
    return Outcome.of((scores(state).index(1),), "higher", REASONS) if state.turn is None else None


def view(state: State, seat: int | None) -> View:
    held = tuple(
        card if state.turn is None or owner == seat else None for owner, card in enumerate(state.held)
    )
    return View(held, state.thrown, state.turn)


def imagine(view: View, rng: Random) -> State:
    unseen = [card for card in CARDS if card not in view.held + view.thrown]
    rng.shuffle(unseen)
    held = tuple(card or unseen.pop() for card in view.held)
    return State(held, tuple(unseen), view.thrown, view.turn)


def narrate(event: Took | Chose, names: Names) -> str:
    if isinstance(event, Took):
        return say(names, event.seat, "You took the {card}.", "{name} took the {card}.", card=event.card)
    if event.thrown:
        you, other = "You threw away the {card}.", "{name} threw away the {card}."
        return say(names, event.seat, you, other, card=event.thrown)
    return say(names, event.seat, "You kept your card.", "{name} kept their card.")


def describe(view: View, names: Names) -> tuple[str, ...]:
    held = (
        say(names, seat, "You: {card}.", "{name}: {card}.", card=card or "face down")
        for seat, card in enumerate(view.held)
    )
    return (*held, f"Thrown away: {listing(view.thrown) or 'nothing'}.")


GAME: Game[State, View] = Game(
    slug="high-card",
    title="High Card",
    blurb="Keep your card or risk the next one.",
    rules=1,
    seat_counts=(2,),
    score_unit="wins",
    state_type=State,
    view_type=View,
    event_types=(Took, Chose),
    start=start,
    waiting_on=lambda state: () if state.turn is None else (state.turn,),
    legal_moves=lambda state, seat: MOVES if seat == state.turn else (),
    apply=apply,
    scores=scores,
    outcome=outcome,
    reasons=REASONS,
    view=view,
    imagine=imagine,
    wording=Wording(
        label=lambda view, move: f"{move.title()} your card",
        why_not=lambda view, move: f"You may keep or change your card, not {quoted(move)}.",
        narrate=narrate,
        describe=describe,
    ),
)
