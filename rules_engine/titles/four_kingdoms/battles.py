"""Playing cards and winning battles."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.protocol import Chance, Moves, Step, to_all
from rules_engine.titles.four_kingdoms import scoring
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, best_card, playable, without
from rules_engine.titles.four_kingdoms.events import BattleWon, CardPlayed
from rules_engine.titles.four_kingdoms.state import Battle, Play, State, left_of, with_item


def led_kingdom(plays: Sequence[Play]) -> str | None:
    """None before the lead, and when the Wizard was led."""
    return KINGDOM_OF[plays[0].card] if plays else None


def best_play(plays: Sequence[Play], royals: str | None) -> Play:
    cards = [play.card for play in plays]
    return plays[cards.index(best_card(cards, royals))]


def plays(state: State, seat: int) -> Moves:
    return tuple(f"play {card}" for card in playable(state.hands[seat], led_kingdom(state.battle)))


def play(state: State, seat: int, card: str, chance: Chance) -> Step[State]:
    hands = with_item(state.hands, seat, without(state.hands[seat], card))
    so_far = (*state.battle, Play(seat, card))
    played = to_all(CardPlayed(seat, card))
    following = left_of(seat, state.players, state.sitting_out)
    if following != so_far[0].seat:
        return Step(replace(state, hands=hands, battle=so_far, turn=following), (played,))
    best = best_play(so_far, state.royals)
    battle = Battle(so_far, best.seat)
    state = replace(
        state,
        hands=hands,
        battle=(),
        finished_battles=(*state.finished_battles, battle),
        last_battle=battle,
        turn=best.seat,
    )
    told = (played, to_all(BattleWon(best.seat, best.card)))
    if hands[seat]:
        return Step(state, told)
    ended = scoring.end_round(state, chance)
    return Step(ended.state, told + ended.events)
