"""Kingdom Battle's deal, the phases of a turn, and the end."""

from dataclasses import replace

from rules_engine.protocol import Chance, Moves, Options, Outcome, Reason, Seats, Step, Told, to_all, to_seats
from rules_engine.titles.kingdom_battle import cards, events
from rules_engine.titles.kingdom_battle.cards import DRAW_DECK, DRAW_DISCARD, PASS
from rules_engine.titles.kingdom_battle.effects import resolve
from rules_engine.titles.kingdom_battle.state import (
    HAND_LIMIT,
    OPENING_HAND,
    TURN_LIMIT,
    WINNING_KP,
    Ending,
    Kingdom,
    Phase,
    Result,
    State,
)

REASONS = {
    Ending.KINGDOM_POINTS.value: Reason(f"The first to reach {WINNING_KP} Kingdom Points wins."),
    Ending.LAST_ALIVE.value: Reason("The last kingdom standing wins."),
    Ending.FELL_TOGETHER.value: Reason("The last kingdoms fell together."),
    Ending.TURN_LIMIT.value: Reason(
        f"After {TURN_LIMIT} turns, most Kingdom Points wins, then most Health Points."
    ),
}


def start(players: int, options: Options, chance: Chance) -> Step[State]:
    deck = chance.deck(cards.DECK)
    dealt = players * OPENING_HAND
    state = State(
        spent_cards=bool(options["spent_cards"]),
        kingdoms=(Kingdom(),) * players,
        hands=tuple(cards.in_order(deck[seat:dealt:players]) for seat in range(players)),
        draw_pile=deck[dealt + 1 :],
        discards=(deck[dealt],),
        shuffles=(cards.without(cards.DECK, deck[dealt]),),
    )
    hands = (to_seats(events.HandReceived(seat, hand), seat) for seat, hand in enumerate(state.hands))
    return Step(state, (to_all(events.CardsDealt(deck[dealt])), *hands))


def waiting_on(state: State) -> Seats:
    return () if state.result else (state.mover,)


def legal_moves(state: State, seat: int) -> Moves:
    if seat not in waiting_on(state):
        return ()
    if state.phase is Phase.DRAW:
        return (DRAW_DECK, DRAW_DISCARD) if state.can_take_discard else (DRAW_DECK,)
    if state.phase is Phase.PLAY:
        return (*(move for card in state.hands[seat] for move in _plays(state, card)), PASS)
    return tuple(f"discard {card}" for card in state.hands[seat])


def _plays(state: State, card: str) -> list[str]:
    if not cards.needs_target(card):
        return [f"play {card}"]
    spared = state.mover if cards.power(card) in cards.ATTACKS else None
    return [f"play {card} {target}" for target in state.living if target != spared]


def formality(state: State, seat: int) -> str | None:
    return DRAW_DECK if state.phase is Phase.DRAW and not state.can_take_discard else None


def apply(state: State, seat: int, move: str, chance: Chance) -> Step[State]:
    if move == DRAW_DECK:
        return _draw_from_deck(state, chance)
    if move == DRAW_DISCARD:
        card = state.discards[-1]
        return _take(
            replace(state, discards=state.discards[:-1]), card, to_all(events.DiscardTaken(seat, card))
        )
    if move == PASS:
        return _pass(state)
    card, target = cards.card_and_target(move, seat)
    if state.phase is Phase.PLAY:
        return _play(state, card, target)
    return Step(_end_turn(_lay_down(state, card)), (to_all(events.CardDiscarded(seat, card)),))


def _draw_from_deck(state: State, chance: Chance) -> Step[State]:
    told = []
    if not state.draw_pile:
        state = _reshuffle(state, chance)
        told.append(to_all(events.Reshuffled(len(state.draw_pile))))
    seat, card = state.mover, state.draw_pile[0]
    told += [to_all(events.CardDrawn(seat)), to_seats(events.CardReceived(seat, card), seat)]
    return _take(replace(state, draw_pile=state.draw_pile[1:]), card, *told)


def _reshuffle(state: State, chance: Chance) -> State:
    # Hands hold 28 cards at most, so there is always plenty to shuffle.
    *rest, top = state.discards
    return replace(
        state,
        draw_pile=chance.deck(rest),
        discards=(top,),
        spent=(top,) if top in state.spent else (),
        shuffles=(*filter(None, state.shuffles), cards.in_order(rest)),
    )


def _take(state: State, card: str, *told: Told) -> Step[State]:
    holding = state.with_hand(cards.in_order((*state.hands[state.mover], card)))
    return Step(replace(holding, phase=Phase.PLAY), told, same_turn=True)


def _pass(state: State) -> Step[State]:
    told = (to_all(events.Passed(state.mover)),)
    # Only a pass can leave a hand over the limit: playing gives back the card that was drawn.
    if len(state.hands[state.mover]) > HAND_LIMIT:
        return Step(replace(state, phase=Phase.DISCARD), told, same_turn=True)
    return Step(_end_turn(state), told)


def _play(state: State, card: str, target: int) -> Step[State]:
    kingdoms, effect = resolve(state.kingdoms, state.mover, card, target)
    spent = (*state.spent, card) if state.spent_cards else ()
    after = replace(_lay_down(state, card), kingdoms=kingdoms, spent=spent)
    fallen = tuple(seat for seat in state.living if not kingdoms[seat].alive)
    told = (
        to_all(events.CardPlayed(state.mover, card, target, effect)),
        *(to_all(events.SeatFell(seat, forfeited=False)) for seat in fallen),
    )
    if kingdoms[state.mover].kp >= WINNING_KP:
        return Step(_finish(after, (state.mover,), Ending.KINGDOM_POINTS), told)
    return Step(_last_standing(after, fallen) or _end_turn(after), told)


def _lay_down(state: State, card: str) -> State:
    return replace(
        state.with_hand(cards.without(state.hands[state.mover], card)),
        discards=(*state.discards, card),
        shuffles=tuple(cards.without(shuffle, card) for shuffle in state.shuffles),
    )


def forfeit(state: State, seats: Seats, chance: Chance) -> Step[State]:
    fallen = tuple(seat for seat in state.living if seat in seats)
    kingdoms = tuple(
        kingdom.hurt(kingdom.hp) if seat in fallen else kingdom for seat, kingdom in enumerate(state.kingdoms)
    )
    after = replace(state, kingdoms=kingdoms)
    after = _last_standing(after, fallen) or (_end_turn(after) if state.mover in fallen else after)
    return Step(after, tuple(to_all(events.SeatFell(seat, forfeited=True)) for seat in fallen))


def _last_standing(state: State, fallen: Seats) -> State | None:
    """The finished game, if those who have just fallen leave fewer than two alive."""
    if not state.living:
        return _finish(state, fallen, Ending.FELL_TOGETHER)
    return _finish(state, state.living, Ending.LAST_ALIVE) if len(state.living) == 1 else None


def _end_turn(state: State) -> State:
    living = state.living
    if state.turn_number == TURN_LIMIT:
        standing = {seat: (state.kingdoms[seat].kp, state.kingdoms[seat].hp) for seat in living}
        best = max(standing.values())
        return _finish(state, tuple(seat for seat in living if standing[seat] == best), Ending.TURN_LIMIT)
    mover = next((seat for seat in living if seat > state.mover), living[0])
    kingdoms = list(state.kingdoms)
    kingdoms[mover] = replace(kingdoms[mover], block=0, reflection=False)
    return replace(
        state, kingdoms=tuple(kingdoms), turn_number=state.turn_number + 1, mover=mover, phase=Phase.DRAW
    )


def _finish(state: State, winners: Seats, ending: Ending) -> State:
    return replace(state, phase=Phase.OVER, result=Result(winners, ending))


def scores(state: State) -> tuple[int, ...]:
    return tuple(kingdom.kp for kingdom in state.kingdoms)


def fallen_seats(state: State) -> Seats:
    return tuple(seat for seat, kingdom in enumerate(state.kingdoms) if not kingdom.alive)


def outcome(state: State) -> Outcome | None:
    return Outcome.of(state.result.winners, state.result.ending.value, REASONS) if state.result else None
