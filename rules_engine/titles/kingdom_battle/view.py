"""What a seat knows in Kingdom Battle, and the states that fit that knowledge."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from rules_engine.titles.kingdom_battle.cards import in_order
from rules_engine.titles.kingdom_battle.state import TURN_LIMIT, Kingdom, Kingdoms, Phase, Result, State


@dataclass(frozen=True, slots=True)
class SeatView:
    kingdom: Annotated[Kingdom, "Its points and defences."]
    alive: Annotated[bool, "False once it is out."]
    hand_size: Annotated[int, "How many cards it holds. 0 once it is out."]
    known_cards: Annotated[
        tuple[str, ...], "Cards that it took from the discards and has not laid down again."
    ]


@dataclass(frozen=True, slots=True)
class Shuffle:
    """What a card counter knows of one shuffle. It is the same for everyone."""

    unseen: Annotated[tuple[str, ...], "Its cards that have not been face up since, the viewer's too."]
    held: Annotated[tuple[int, ...], "By seat, how many of those it holds, or held when it fell."]


@dataclass(frozen=True, slots=True)
class View:
    seat: Annotated[int | None, "The viewer's seat. Null for a spectator."]
    spent_cards: Annotated[bool, "Whether a played card is spent, so that nobody can take it."]
    turn_number: Annotated[int, "The turn, from 1, counting every seat's."]
    turn_limit: Annotated[int, "The game stops once this turn is complete."]
    mover: Annotated[int, "Whose turn it is, or was when the game ended."]
    phase: Annotated[Phase, "What the mover must do next."]
    seats: Annotated[tuple[SeatView, ...], "By seat, what everyone knows of it."]
    hand: Annotated[tuple[str, ...], "The viewer's cards, such as `AH` and `10C`. Empty once it is out."]
    lost_hand: Annotated[tuple[str, ...], "The cards that left the game when the viewer fell."]
    discards: Annotated[tuple[str, ...], "The discard pile, from the bottom up."]
    spent: Annotated[tuple[str, ...], "The discards that cannot be taken."]
    can_take_discard: Annotated[bool, "Whether there is a top discard that may be taken."]
    draw_pile_size: Annotated[int, "How many cards the draw pile holds."]
    shuffles: Annotated[
        tuple[Shuffle, ...], "Each shuffle, the oldest first. The draw pile is from the last."
    ]
    result: Annotated[Result | None, "Null until the game is over."]

    @property
    def kingdoms(self) -> Kingdoms:
        return tuple(shown.kingdom for shown in self.seats)


def view(state: State, seat: int | None) -> View:
    unseen = set[str]().union(*state.shuffles)
    own = () if seat is None else state.hands[seat]
    alive = seat in state.living
    return View(
        seat=seat,
        spent_cards=state.spent_cards,
        turn_number=state.turn_number,
        turn_limit=TURN_LIMIT,
        mover=state.mover,
        phase=state.phase,
        seats=tuple(
            SeatView(
                kingdom=kingdom,
                alive=kingdom.alive,
                hand_size=len(hand) if kingdom.alive else 0,
                known_cards=tuple(card for card in hand if card not in unseen),
            )
            for kingdom, hand in zip(state.kingdoms, state.hands, strict=True)
        ),
        hand=own if alive else (),
        lost_hand=() if alive else own,
        discards=state.discards,
        spent=state.spent,
        can_take_discard=state.can_take_discard,
        draw_pile_size=len(state.draw_pile),
        shuffles=tuple(
            Shuffle(cards, held=tuple(len(set(hand).intersection(cards)) for hand in state.hands))
            for cards in state.shuffles
        ),
        result=state.result,
    )


def imagine(seen: View, rng: Random) -> State:
    own = (*seen.hand, *seen.lost_hand)
    hands = [list(own if seat == seen.seat else shown.known_cards) for seat, shown in enumerate(seen.seats)]
    draw_pile: list[str] = []
    for shuffle in seen.shuffles:
        loose = [card for card in shuffle.unseen if card not in own]
        rng.shuffle(loose)
        for seat, count in enumerate(shuffle.held):
            if seat != seen.seat:
                hands[seat] += [loose.pop() for _ in range(count)]
        draw_pile += loose
    return State(
        spent_cards=seen.spent_cards,
        kingdoms=seen.kingdoms,
        hands=tuple(map(in_order, hands)),
        draw_pile=tuple(draw_pile),
        discards=seen.discards,
        shuffles=tuple(shuffle.unseen for shuffle in seen.shuffles),
        spent=seen.spent,
        turn_number=seen.turn_number,
        mover=seen.mover,
        phase=seen.phase,
        result=seen.result,
    )
