"""What a seat knows in Kingdom Battle, and the states that fit that knowledge."""

from dataclasses import dataclass
from random import Random

from rules_engine.titles.kingdom_battle.cards import in_order
from rules_engine.titles.kingdom_battle.state import TURN_LIMIT, Kingdom, Kingdoms, Phase, Result, State


@dataclass(frozen=True, slots=True)
class SeatView:
    kingdom: Kingdom
    alive: bool
    # 0 once the seat is out.
    hand_size: int
    # The cards that it took from the discards and has not laid down again. They leave the game with it.
    known_cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Shuffle:
    """What a card counter knows of one shuffle. It is the same for everyone."""

    # Its cards that have not been face up since, the viewer's own among them.
    unseen: tuple[str, ...]
    # How many of those each seat holds, or held when it fell. Any others are in the draw pile.
    held: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    spent_cards: bool
    turn_number: int
    turn_limit: int
    # Whose turn it is, or was when the game ended.
    mover: int
    phase: Phase
    seats: tuple[SeatView, ...]
    # The viewer's cards, and those that left the game when it fell.
    hand: tuple[str, ...]
    lost_hand: tuple[str, ...]
    # From the bottom up, and those of them that cannot be taken.
    discards: tuple[str, ...]
    spent: tuple[str, ...]
    can_take_discard: bool
    draw_pile_size: int
    # The oldest first. The draw pile comes from the last.
    shuffles: tuple[Shuffle, ...]
    result: Result | None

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
