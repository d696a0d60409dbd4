"""Both passes of the crowning, with Crusade, Revolt and Plague, and the dealer's discard."""

from dataclasses import replace
from itertools import combinations

from rules_engine.protocol import Moves, Step, to_all, to_seats
from rules_engine.titles.four_kingdoms import events
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, KINGDOMS, Cards, in_order, without
from rules_engine.titles.four_kingdoms.state import (
    Call,
    Fate,
    Phase,
    State,
    Swap,
    left_of,
    partner_of,
    with_item,
)


def calls(state: State, seat: int) -> Moves:
    """The bids that the seat may make on its turn."""
    offered = KINGDOM_OF[state.face_up]
    if state.phase is Phase.FIRST_PASS:
        crownings = [f"crown {offered}"]
    else:
        crownings = [f"crown {kingdom}" for kingdom in KINGDOMS if kingdom != offered]
    must_crown = state.phase is Phase.SECOND_PASS and seat == state.dealer
    if must_crown and state.options.revolt:
        crownings.append("revolt")
    if state.options.crusade:
        crownings += [f"{crowning} crusade" for crowning in crownings]
    return (*(() if must_crown else ("pass",)), *crownings, *_plagues(state, seat))


def _plagues(state: State, seat: int) -> Moves:
    if not state.options.plague or any(swap.seat == seat for swap in state.swaps):
        return ()
    return tuple(" ".join(("plague", *cards)) for cards in combinations(state.hands[seat], len(state.deck)))


def discards(state: State, seat: int) -> Moves:
    return tuple(f"discard {card}" for card in state.hands[seat])


def pass_on(state: State, seat: int) -> Step[State]:
    call = Call(seat, "pass", state.phase is Phase.SECOND_PASS)
    state = replace(state, calls=(*state.calls, call), turn=left_of(seat, state.players))
    passed = to_all(events.Passed(seat))
    if seat != state.dealer:
        return Step(state, (passed,))
    state = replace(state, phase=Phase.SECOND_PASS, face_up_fate=Fate.TURNED_DOWN)
    return Step(state, (passed, to_all(events.FaceUpTurnedDown(state.face_up))))


def plague(state: State, seat: int, given_up: Cards) -> Step[State]:
    received = state.deck
    hand = in_order(without(state.hands[seat], *given_up) + received)
    state = replace(
        state,
        hands=with_item(state.hands, seat, hand),
        deck=given_up,
        calls=(*state.calls, Call(seat, "plague", state.phase is Phase.SECOND_PASS)),
        swaps=(*state.swaps, Swap(seat, given_up, received)),
    )
    told = (to_all(events.Plagued(seat)), to_seats(events.CardsSwapped(seat, given_up, received), seat))
    return Step(state, told, same_turn=True)


def crown(state: State, seat: int, royals: str | None, crusade: bool) -> Step[State]:
    """End the bidding. If `royals` is None, this is a revolt."""
    second_pass = state.phase is Phase.SECOND_PASS
    state = replace(
        state,
        calls=(*state.calls, Call(seat, "crown" if royals else "revolt", second_pass, royals, crusade)),
        crowner=seat,
        royals=royals,
        sitting_out=partner_of(seat) if crusade else None,
    )
    told = [to_all(events.Crowned(seat, royals, crusade) if royals else events.Revolted(seat, crusade))]
    if state.sitting_out is not None:
        told.append(to_all(events.SatOut(state.sitting_out)))
    if second_pass:
        return Step(_to_battle(state), tuple(told))
    dealer = state.dealer
    hand = in_order((*state.hands[dealer], state.face_up))
    state = replace(state, hands=with_item(state.hands, dealer, hand), face_up_fate=Fate.TAKEN)
    told.append(to_all(events.FaceUpTaken(dealer, state.face_up)))
    if dealer == state.sitting_out:
        return Step(_to_battle(state), tuple(told))
    return Step(replace(state, phase=Phase.DISCARD, turn=dealer), tuple(told), same_turn=seat == dealer)


def discard(state: State, seat: int, card: str) -> Step[State]:
    state = replace(state, hands=with_item(state.hands, seat, without(state.hands[seat], card)), discard=card)
    told = (to_all(events.Discarded(seat)), to_seats(events.CardPutAway(seat, card), seat))
    return Step(_to_battle(state), told)


def _to_battle(state: State) -> State:
    return replace(state, phase=Phase.BATTLE, turn=left_of(state.dealer, state.players, state.sitting_out))
