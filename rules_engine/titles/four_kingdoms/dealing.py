"""The draw for first dealer, the deal, and Charmed."""

from dataclasses import fields

from rules_engine.protocol import Chance, Options, Step, Told, to_all, to_seats
from rules_engine.titles.four_kingdoms.cards import DECK, RANK_OF, WIZARD, in_order, without
from rules_engine.titles.four_kingdoms.events import Charmed, DrewForDealer, HandDealt, RoundDealt
from rules_engine.titles.four_kingdoms.state import (
    GOLD_TO_WIN,
    HAND_SIZE,
    Play,
    Ploys,
    State,
    Variations,
    left_of,
    next_number,
)


def start(players: int, options: Options, chance: Chance) -> Step[State]:
    dealer, draws = _draw_for_dealer(players, chance)
    dealt = deal(undealt(players, options, int(options.get("gold", GOLD_TO_WIN))), dealer, chance)
    return Step(dealt.state, draws + dealt.events)


def undealt(players: int, options: Options, gold_to_win: int | None, first_round: int = 1) -> State:
    """What `deal` needs for a first round."""
    variations = Variations(**{each.name: bool(options.get(each.name)) for each in fields(Variations)})
    return State(
        players=players,
        options=variations,
        gold=(0,) * players,
        gold_to_win=gold_to_win,
        first_round=first_round,
        ploys=(Ploys(), Ploys()) if variations.thief else (),
        dealer=0,
        turn=None,
        hands=(),
        deck=DECK,
        face_up="",
    )


def _draw_for_dealer(players: int, chance: Chance) -> tuple[int, tuple[Told, ...]]:
    seats = tuple(range(players))
    events = []
    while len(seats) > 1:
        draws = tuple(map(Play, seats, chance.draw(DECK, len(seats))))
        events.append(to_all(DrewForDealer(draws)))
        lowest = min(RANK_OF[draw.card] for draw in draws)
        seats = tuple(draw.seat for draw in draws if RANK_OF[draw.card] == lowest)
    return seats[0], tuple(events)


def deal(before: State, dealer: int, chance: Chance) -> Step[State]:
    """Deal a new round. Only what lasts between rounds, such as gold, is kept from `before`."""
    players = before.players
    cards = chance.deck(DECK)
    dealt = players * HAND_SIZE[players]
    hands = [in_order(cards[(seat - dealer - 1) % players : dealt : players]) for seat in range(players)]
    face_up, *deck = cards[dealt:]
    events = [to_all(RoundDealt(next_number(before), dealer, face_up))]
    charmed = face_up == WIZARD
    if charmed:
        blind = chance.blind(hands[dealer])
        hands[dealer] = (*without(hands[dealer], blind), WIZARD)
        face_up, *deck = (*deck, blind)
        events.append(to_all(Charmed(dealer, face_up)))
    events += (to_seats(HandDealt(seat, hand), seat) for seat, hand in enumerate(hands))
    state = State(
        players=players,
        options=before.options,
        gold=before.gold,
        gold_to_win=before.gold_to_win,
        first_round=before.first_round,
        finished_rounds=before.finished_rounds,
        last_battle=before.last_battle,
        ploys=before.ploys,
        dealer=dealer,
        turn=left_of(dealer, players),
        hands=tuple(hands),
        deck=in_order(deck),
        face_up=face_up,
        charmed=charmed,
    )
    return Step(state, tuple(events))
