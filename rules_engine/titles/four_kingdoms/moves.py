"""Moves as text: their spelling, which are legal now, and the rule that applies each one."""

import re

from rules_engine.protocol import Chance, Moves, Seats, Step
from rules_engine.titles.four_kingdoms import battles, crowning, thief
from rules_engine.titles.four_kingdoms.cards import DECK, KINGDOMS, RANKS, in_order
from rules_engine.titles.four_kingdoms.state import Phase, State

_SPACED_CARD = re.compile(rf"\b({'|'.join(KINGDOMS)}) ({'|'.join(RANKS)})\b")
_MOVES_BY_PHASE = {
    Phase.FIRST_PASS: crowning.calls,
    Phase.SECOND_PASS: crowning.calls,
    Phase.DISCARD: crowning.discards,
    Phase.BATTLE: battles.plays,
}


def spell(text: str) -> str:
    verb, *words = _SPACED_CARD.sub(r"\1-\2", text).split(" ")
    return " ".join((verb, *(in_order(words) if all(word in DECK for word in words) else words)))


def waiting_on(state: State) -> Seats:
    return () if state.turn is None else (state.turn,)


def legal_moves(state: State, seat: int) -> Moves:
    in_turn = _MOVES_BY_PHASE[state.phase](state, seat) if seat == state.turn else ()
    return in_turn + thief.asides(state, seat)


def formality(state: State, seat: int) -> str | None:
    """Only a seat's last card is played automatically.

    Doing so for an earlier forced card would tell the others that the seat had no choice.
    """
    hand = state.hands[seat]
    return f"play {hand[0]}" if seat == state.turn and len(hand) == 1 else None


def apply(state: State, seat: int, move: str, chance: Chance) -> Step[State]:
    match move.split():
        case ["play", card]:
            return battles.play(state, seat, card, chance)
        case ["pass"]:
            return crowning.pass_on(state, seat)
        case ["crown", kingdom, *crusade]:
            return crowning.crown(state, seat, kingdom, bool(crusade))
        case ["revolt", *crusade]:
            return crowning.crown(state, seat, None, bool(crusade))
        case ["discard", card]:
            return crowning.discard(state, seat, card)
        case ["plague", *cards]:
            return crowning.plague(state, seat, tuple(cards))
        case ["steal"]:
            return thief.steal(state, seat)
        case ["watch"]:
            return thief.watch(state, seat)
    raise ValueError(f"{move!r} is never legal")
